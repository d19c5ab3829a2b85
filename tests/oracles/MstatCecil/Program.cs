// Reads .mstat files with Mono.Cecil, the way size-tracking scripts do.
//   size FILE        totals by stream, assembly and namespace, as JSON
//   items FILE       names every method and type, and gives the largest
//   members FILE     the bytes of each method and type by name, largest first
//   diff BEFORE AFTER [assembly|type]   the methods and types, or their assemblies or types, whose size differs, as JSON
using System.Text.Json;
using Mono.Cecil;
using Mono.Cecil.Cil;

using var json = new Utf8JsonWriter(Console.OpenStandardOutput());
json.WriteStartObject();
if (args[0] == "size")
{
    var records = Read(args[1]).ToList();
    json.WriteNumber("total", Total(records));
    WriteSums("bytes", records, record => record.Stream, record => record.Bytes);
    WriteSums("counts", records, record => record.Stream, _ => 1);
    WriteSums("assemblies", records, record => record.Assembly ?? Home(record.Owner)?.Scope.Name, record => record.Bytes);
    WriteSums("namespaces", records, record => Home(record.Owner)?.Namespace, record => record.Bytes);
}
else if (args[0] == "items")
{
    var largest = Read(args[1]).Where(record => record.Member != null)
        .Select(record => (record.Bytes, record.Member!.FullName, Home(record.Owner)?.Scope.Name, Home(record.Owner)?.Namespace))
        .MaxBy(item => item.Bytes);
    json.WriteNumber(largest.FullName, largest.Bytes);
}
else if (args[0] == "members")
{
    WriteSums("members", [.. Read(args[1]).OrderByDescending(record => record.Bytes)], record => record.Member?.FullName, record => record.Bytes);
}
else
{
    var changes = new Dictionary<string, long>();
    long delta = 0;
    foreach (var (path, sign) in new[] { (args[1], -1), (args[2], 1) })
    {
        var records = Read(path).ToList();
        delta += sign * Total(records);
        foreach (var record in records.Where(record => record.Stream is "Methods" or "Types"))
        {
            string key = args.ElementAtOrDefault(3) switch
            {
                "assembly" => Home(record.Owner)?.Scope.Name ?? "",
                "type" => $"[{Home(record.Owner)?.Scope.Name}]{record.Owner!.FullName}",
                _ => $"{record.Stream} [{Home(record.Owner)?.Scope.Name}]{record.Member!.FullName}",
            };
            changes[key] = changes.GetValueOrDefault(key) + sign * record.Bytes;
        }
    }
    json.WriteNumber("delta", delta);
    json.WriteStartObject("changes");
    foreach (var (key, change) in changes.Where(pair => pair.Value != 0).OrderByDescending(pair => Math.Abs(pair.Value)))
        json.WriteNumber(key, change);
    json.WriteEndObject();
}
json.WriteEndObject();

void WriteSums(string name, List<Record> records, Func<Record, string?> keyOf, Func<Record, long> amountOf)
{
    var sums = new Dictionary<string, long>();
    foreach (var record in records)
        if (keyOf(record) is { } key)
            sums[key] = sums.GetValueOrDefault(key) + amountOf(record);
    json.WriteStartObject(name);
    foreach (var (key, sum) in sums)
        json.WriteNumber(key, sum);
    json.WriteEndObject();
}

static long Total(List<Record> records) =>
    records.Where(record => record.Stream is "Methods" or "Types" or "Blobs").Sum(record => record.Bytes);

static TypeReference? Home(TypeReference? type)
{
    while (type is TypeSpecification specification)
    {
        if (type is FunctionPointerType)
            return null;
        type = specification.ElementType;
    }
    while (type?.DeclaringType != null)
        type = type.DeclaringType;
    return type;
}

static IEnumerable<Record> Read(string path)
{
    var assembly = AssemblyDefinition.ReadAssembly(path);
    var module = assembly.MainModule;
    int nameCount = assembly.Name.Version.Major >= 2 ? 1 : 0;
    foreach (var method in ((TypeDefinition)module.LookupToken(0x02000001)).Methods)
    {
        var code = method.Body.Instructions;
        int at = 0;
        object Operand() => code[at++].Operand;
        int Integer() => code[at++] switch
        {
            { Operand: sbyte small } => small,
            { Operand: int large } => large,
            var constant => constant.OpCode.Code - Code.Ldc_I4_0,
        };
        while (at < code.Count)
        {
            var record = new Record { Stream = method.Name };
            switch (method.Name)
            {
                case "Methods" or "Types" or "RvaFields":
                    record.Member = (MemberReference)Operand();
                    record.Owner = record.Member as TypeReference ?? record.Member.DeclaringType;
                    record.Bytes = method.Name == "Methods" ? (long)Integer() + Integer() + Integer() : Integer();
                    at += nameCount;
                    break;
                case "FrozenObjects":
                    at++;
                    record.Bytes = Integer();
                    at++;
                    record.Owner = Operand() as TypeReference;
                    break;
                case "ManifestResources":
                    record.Assembly = module.AssemblyReferences[(Integer() & 0xFFFFFF) - 1].Name;
                    goto case "Blobs";
                case "Blobs":
                    at++;
                    record.Bytes = Integer();
                    break;
                case "DeduplicatedMethods":
                    at++;
                    int kept = Integer();
                    at += 2 * kept;
                    break;
                default:
                    at = code.Count;
                    continue;
            }
            yield return record;
        }
    }
}

sealed class Record
{
    public required string Stream;
    public MemberReference? Member;
    public TypeReference? Owner;
    public string? Assembly;
    public long Bytes;
}
