// An ASP.NET Core app that starts on loopback, answers its own first requests and exits. With `serve` it stays.
using Microsoft.AspNetCore.Mvc;
using Serilog;

var builder = WebApplication.CreateBuilder(new WebApplicationOptions { ContentRootPath = AppContext.BaseDirectory });
builder.Logging.ClearProviders();
builder.WebHost.UseUrls($"http://127.0.0.1:{(args is ["serve", var port] ? port : 0)}");
builder.Services.AddControllers();
builder.Services.AddSingleton<Serilog.ILogger>(new LoggerConfiguration().Enrich.FromLogContext().CreateLogger());
var app = builder.Build();
app.MapControllers();
app.MapGet("/notes/{id:int}", (int id) => new Note(id, Markdig.Markdown.ToHtml($"# Note {id}\n\n*Some* text"), ["a", "b"]));
await app.StartAsync();

using var client = new HttpClient(new SocketsHttpHandler { UseProxy = false }) { BaseAddress = new Uri(app.Urls.First()) };
var note = await client.GetFromJsonAsync<Note>("/notes/7");
using var exported = await client.PostAsJsonAsync("/export", note);
Console.WriteLine(await exported.Content.ReadAsStringAsync());
Console.WriteLine("ready");
await (args.Length > 0 ? app.WaitForShutdownAsync() : app.StopAsync());

public sealed record Note(int Id, string Html, string[] Tags);

[ApiController]
public sealed class ExportController(Serilog.ILogger log) : ControllerBase
{
    [HttpPost("/export")]
    public string Export(Note note)
    {
        log.Information("Exporting {@Note}", note);
        return new YamlDotNet.Serialization.Serializer().Serialize(note) + Newtonsoft.Json.JsonConvert.SerializeObject(note);
    }
}
