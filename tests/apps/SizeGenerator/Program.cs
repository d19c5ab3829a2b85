// Writes a made-up size report with System.Reflection.Metadata, as the compiler does, in any version and size:
//   SizeGenerator PATH VERSION METHODS [NODES [BYTES_EACH]]
// PATH.mstat has types and folded methods in the proportions of a very large app. With NODES there is also
// PATH.codegen.dgml.xml. Prints the total.
using System.Collections.Immutable;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;

var version = Version.Parse(args[1]);
int methodCount = int.Parse(args[2]), typeCount = methodCount * 15 / 17 + 1, foldedCount = methodCount * 3 / 7;
int nodeCount = args.Length > 3 ? int.Parse(args[3]) : 0, fixedBytes = args.Length > 4 ? int.Parse(args[4]) : 0;
var random = new Random(1);
var metadata = new MetadataBuilder();
var names = new BlobBuilder();
var bodies = new MethodBodyStreamEncoder(new BlobBuilder());
long total = 0;

metadata.AddModule(0, metadata.GetOrAddString("big.mstat"), metadata.GetOrAddGuid(Guid.Empty), default, default);
metadata.AddAssembly(metadata.GetOrAddString("big.mstat"), version, default, default, 0, AssemblyHashAlgorithm.None);
metadata.AddTypeDefinition(0, default, metadata.GetOrAddString("<Module>"), default,
    MetadataTokens.FieldDefinitionHandle(1), MetadataTokens.MethodDefinitionHandle(1));
var assemblies = Enumerable.Range(0, 200).Select(i => metadata.AddAssemblyReference(
    metadata.GetOrAddString($"Library{i}"), new Version(1, 0), default, default, 0, default)).ToArray();
var definitions = Enumerable.Range(0, typeCount / 30 + 10).Select(i => metadata.AddTypeReference(assemblies[i % 200],
    metadata.GetOrAddString($"Company.Area{i % 1500}"), metadata.GetOrAddString($"Type{i}`1"))).ToArray();
var signatures = definitions.Take(5000).Select(type => Blob(blob => blob.MethodSignature(isInstanceMethod: true)
    .Parameters(1, result => result.Void(), list => list.AddParameter().Type().Type(type, false)))).ToArray();

var types = new EntityHandle[typeCount];
AddStream("Types", typeCount, (code, i) =>
{
    types[i] = metadata.AddTypeSpecification(Blob(blob => blob.TypeSpecificationSignature()
        .GenericInstantiation(definitions[i % definitions.Length], 1, false).AddArgument()
        .Type(definitions[i / definitions.Length], true)));
    Token(code, types[i]);
    Size(code, 32 + random.Next(200));
    Name(code, methodCount + i);
});
var methods = new EntityHandle[methodCount];
AddStream("Methods", methodCount, (code, i) =>
{
    Token(code, methods[i] = Method(i));
    Size(code, fixedBytes > 0 ? fixedBytes : 1 + random.Next(400));
    Size(code, random.Next(40));
    Size(code, random.Next(9));
    Name(code, i);
});
AddStream("Blobs", 1, (code, _) =>
{
    code.LoadString(metadata.GetOrAddUserString("Metadata"));
    Size(code, 12345);
});
if (version >= new Version(2, 2))
{
    AddStream("DeduplicatedMethods", foldedCount, (code, i) =>
    {
        Token(code, Method(methodCount + i));
        code.LoadConstantI4(1);
        Token(code, methods[i]);
        Name(code, i);
    });
}
if (version > new Version(2, 2))
    AddStream("StreamOfTheFuture", 3, (code, i) => code.LoadConstantR8(i));

var image = new BlobBuilder();
new ReportBuilder(metadata, bodies.Builder, version.Major >= 2 ? names : null).Serialize(image);
using (var file = File.Create(args[0] + ".mstat"))
    image.WriteContentTo(file);
if (nodeCount > 0)
    WriteGraph();
Console.WriteLine(total);

BlobHandle Blob(Action<BlobEncoder> write)
{
    var blob = new BlobBuilder(16);
    write(new BlobEncoder(blob));
    return metadata.GetOrAddBlob(blob);
}

EntityHandle Method(int i) => metadata.AddMemberReference(types[(int)(i * 7919L % typeCount)],
    metadata.GetOrAddString($"Method{i / typeCount}x{i % 20000}"), signatures[i % signatures.Length]);

void Token(InstructionEncoder code, EntityHandle handle)
{
    code.OpCode(ILOpCode.Ldtoken);
    code.Token(handle);
}

void Size(InstructionEncoder code, int bytes)
{
    code.LoadConstantI4(bytes);
    total += bytes;
}

void Name(InstructionEncoder code, int node)
{
    if (version.Major < 2)
        return;
    code.LoadConstantI4(names.Count);
    names.WriteSerializedString(Label(node));
}

static string Label(int node) =>
    $"S_P_CoreLib_System_Collections_Generic_Dictionary_2<Library_Company_Area_SomeLongTypeName{node}__S_P_CoreLib_" +
    "System_Collections_Generic_List_1<Library_Company_Area_AnotherLongTypeName>>__TryInsertWithoutResize";

void AddStream(string name, int count, Action<InstructionEncoder, int> addRecord)
{
    var code = new InstructionEncoder(new BlobBuilder());
    for (int i = 0; i < count; i++)
        addRecord(code, i);
    metadata.AddMethodDefinition(MethodAttributes.Static, MethodImplAttributes.IL, metadata.GetOrAddString(name),
        Blob(blob => blob.MethodSignature().Parameters(0, result => result.Void(), _ => { })),
        bodies.AddMethodBody(code), default);
}

// As in real graphs: a quarter of the nodes are AND nodes, they come last, and each node has one cause.
void WriteGraph()
{
    int plain = Math.Max(nodeCount - nodeCount / 4, methodCount + typeCount), pairs = Math.Min(nodeCount / 4, plain / 2 - 1);
    using var graph = new StreamWriter(args[0] + ".codegen.dgml.xml", false, System.Text.Encoding.UTF8, 1 << 20);
    graph.Write("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n");
    graph.Write("<DirectedGraph xmlns=\"http://schemas.microsoft.com/vs/2009/dgml\">\n <Nodes>\n");
    string Escaped(int node) => Label(node).Replace("<", "&lt;").Replace(">", "&gt;");
    for (int node = 0; node <= plain + pairs; node++)
    {
        string label = node < plain ? Escaped(node) : node == plain ? "Main" : $"({Escaped(node)}, {Escaped(node + 1)})";
        graph.Write($"  <Node Id=\"{node}\" Label=\"{label}\" />\n");
    }
    graph.Write($" </Nodes>\n <Links>\n  <Link Source=\"{plain}\" Target=\"0\" Reason=\"\" />\n");
    void Link(int source, int target, string reason, string stroke) =>
        graph.Write($"  <Link Source=\"{source}\" Target=\"{target}\" Reason=\"{reason}\" Stroke=\"#{stroke}\" />\n");
    for (int node = 1, pair = 0; node < plain; node++)
    {
        if (node % 2 == 1 || pair == pairs)
        {
            Link(random.Next(node), node, "call", "FF0000");
            continue;
        }
        int both = plain + ++pair;
        Link(random.Next(node), both, "Primary", "00FF00");
        Link(random.Next(node), both, "Secondary", "00FF00");
        Link(both, node, "Virtual method", "0000FF");
    }
    graph.Write(" </Links>\n</DirectedGraph>\n");
}

sealed class ReportBuilder(MetadataBuilder metadata, BlobBuilder code, BlobBuilder? names) : ManagedPEBuilder(
    PEHeaderBuilder.CreateLibraryHeader(), new MetadataRootBuilder(metadata), code, deterministicIdProvider: _ => default)
{
    protected override ImmutableArray<Section> CreateSections() =>
        names == null ? base.CreateSections() : base.CreateSections().Add(new Section(".names", SectionCharacteristics.MemRead));

    protected override BlobBuilder SerializeSection(string name, SectionLocation location) =>
        name == ".names" ? names! : base.SerializeSection(name, location);
}
