// A small static site builder: the kind of short-lived tool whose run is mostly start-up.
using Humanizer;
using Markdig;
using Newtonsoft.Json;
using Spectre.Console;
using YamlDotNet.Serialization;
using YamlDotNet.Serialization.NamingConventions;

var yaml = new DeserializerBuilder().WithNamingConvention(CamelCaseNamingConvention.Instance).Build();
var markdown = new MarkdownPipelineBuilder().UseAdvancedExtensions().Build();
var table = new Table().AddColumns("Page", "Tags", "Reading time", "HTML");
var index = new List<IndexEntry>();

foreach (string path in Directory.GetFiles(Path.Combine(AppContext.BaseDirectory, "content")).Order())
{
    string[] parts = File.ReadAllText(path).Split("---", 3);
    var front = yaml.Deserialize<FrontMatter>(parts[1]);
    string html = Markdown.ToHtml(parts[2], markdown);
    int words = Markdown.ToPlainText(parts[2], markdown).Split(' ').Length;
    table.AddRow(front.Title.Titleize(), front.Tags.Humanize(), TimeSpan.FromSeconds(words / 3).Humanize(),
        html.Length.Bytes().Humanize());
    index.Add(new IndexEntry(Path.GetFileNameWithoutExtension(path), front, words));
}

AnsiConsole.Write(table);
Console.WriteLine(JsonConvert.SerializeObject(index, Formatting.Indented));

sealed class FrontMatter
{
    public string Title { get; set; } = "";
    public List<string> Tags { get; set; } = [];
}

sealed record IndexEntry(string Slug, FrontMatter Front, int Words);
