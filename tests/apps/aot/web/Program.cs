using System.Text.Json.Serialization;

var builder = WebApplication.CreateBuilder(args);
builder.Services.ConfigureHttpJsonOptions(options => options.SerializerOptions.TypeInfoResolverChain.Add(Json.Default));
builder.Services.AddHttpClient();
var app = builder.Build();
app.MapGet("/todos", () => new[] { new Todo(1, "Walk the dog", DateOnly.MinValue) });
app.MapPost("/todos", (Todo todo) => Results.Created($"/todos/{todo.Id}", todo));
#if ONE_MORE_LINE
app.MapGet("/xml", (string text) => System.Xml.Linq.XDocument.Parse(text).ToString());
#endif
app.Run();

record Todo(int Id, string Title, DateOnly Due);

[JsonSerializable(typeof(Todo[]))]
partial class Json : JsonSerializerContext;
