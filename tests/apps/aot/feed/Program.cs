// Lists the posts of a feed whose titles match a pattern.
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.RegularExpressions;

using var client = new HttpClient();
string text = File.Exists(args[0]) ? File.ReadAllText(args[0]) : await client.GetStringAsync(args[0]);
var posts = JsonSerializer.Deserialize(text, Json.Default.PostArray)!;
foreach (var author in posts.Where(post => new Regex(args[1]).IsMatch(post.Title)).GroupBy(post => post.Author))
    Console.WriteLine($"{author.Key}: {author.Count()} posts, the latest on {author.Max(post => post.Date):d}");

record Post(string Title, string Author, DateTime Date);

[JsonSerializable(typeof(Post[]))]
partial class Json : JsonSerializerContext;
