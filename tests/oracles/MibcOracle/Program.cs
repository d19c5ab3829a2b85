// Reads .mibc files and assemblies with System.Reflection.Metadata.
//   records MIBC        a line for each record: group, name as in a dump, bare method name
//   tables ASSEMBLY...  row counts, and each method's signature and IL instruction count
using System.Collections.Immutable;
using System.IO.Compression;
using System.Reflection;
using System.Reflection.Emit;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;

using var output = new StreamWriter(Console.OpenStandardOutput());
if (args[0] == "tables")
{
    foreach (string path in args[1..])
        PrintTables(path);
    return;
}

using var image = new PEReader(ImageOf(args[1]));
MetadataReader metadata = image.GetMetadataReader();
MethodDefinitionHandle dictionary = metadata.MethodDefinitions.Single(
    handle => metadata.StringComparer.Equals(metadata.GetMethodDefinition(handle).Name, "AssemblyDictionary"));
string group = "";
foreach (var (opcode, operand) in Instructions(image, metadata.GetMethodDefinition(dictionary)))
{
    if (opcode == OpCodes.Ldstr)
        group = metadata.GetUserString(MetadataTokens.UserStringHandle(operand));
    if (opcode != OpCodes.Ldtoken)
        continue;
    bool startsRecord = true;
    foreach (var item in Instructions(image, metadata.GetMethodDefinition(MetadataTokens.MethodDefinitionHandle(operand))))
    {
        if (startsRecord && item.Code == OpCodes.Ldtoken)
            output.WriteLine($"{group}\t{Describe(MetadataTokens.EntityHandle(item.Operand))}");
        startsRecord = item.Code == OpCodes.Pop;
    }
}

string Describe(EntityHandle handle)
{
    var names = new Names();
    ImmutableArray<TypeName> arguments = [];
    if (handle.Kind == HandleKind.MethodSpecification)
    {
        MethodSpecification instance = metadata.GetMethodSpecification((MethodSpecificationHandle)handle);
        arguments = instance.DecodeSignature(names, default);
        handle = instance.Method;
    }
    MemberReference member = metadata.GetMemberReference((MemberReferenceHandle)handle);
    TypeName owner = member.Parent.Kind == HandleKind.TypeReference
        ? names.GetTypeFromReference(metadata, (TypeReferenceHandle)member.Parent, 0)
        : names.GetTypeFromSpecification(metadata, default, (TypeSpecificationHandle)member.Parent, 0);
    var parameters = member.DecodeMethodSignature(names, (owner.Arguments, arguments)).ParameterTypes;
    string name = metadata.GetString(member.Name), instantiation = arguments.IsEmpty ? "" : $"<{Names.Bare(arguments)}>";
    return $"{owner.Assembly}{owner.Full}.{name}{instantiation}({Names.Bare(parameters)})\t{name}";
}

void PrintTables(string path)
{
    using var assembly = new PEReader(File.OpenRead(path));
    if (!assembly.HasMetadata)
        return;
    MetadataReader reader = assembly.GetMetadataReader();
    for (var table = TableIndex.Module; table <= TableIndex.GenericParamConstraint; table++)
        if (reader.GetTableRowCount(table) > 0)
            output.WriteLine($"table {(int)table}: {reader.GetTableRowCount(table)} rows of {reader.GetTableRowSize(table)}");
    var names = new Names();
    foreach (MethodDefinition method in reader.MethodDefinitions.Select(reader.GetMethodDefinition))
    {
        TypeName owner = names.GetTypeFromDefinition(reader, method.GetDeclaringType(), 0);
        string parameters = Names.Bare(method.DecodeSignature(names, default).ParameterTypes);
        int size = method.RelativeVirtualAddress == 0 ? 0 : Instructions(assembly, method).Count;
        output.WriteLine($"{owner.Assembly}{owner.Full}.{reader.GetString(method.Name)}({parameters}) {size}");
    }
}

static ImmutableArray<byte> ImageOf(string path)
{
    byte[] bytes = File.ReadAllBytes(path);
    if (bytes[0] == 'M')
        return [.. bytes];
    using var expanded = new MemoryStream();
    new ZipArchive(new MemoryStream(bytes)).Entries.Single().Open().CopyTo(expanded);
    return [.. expanded.ToArray()];
}

static List<(OpCode Code, int Operand)> Instructions(PEReader image, MethodDefinition method)
{
    var instructions = new List<(OpCode, int)>();
    for (BlobReader code = image.GetMethodBody(method.RelativeVirtualAddress).GetILReader(); code.RemainingBytes > 0;)
    {
        int first = code.ReadByte(), operand = 0;
        OpCode opcode = Opcodes.ByValue[(short)(first == 0xFE ? 0xFE00 | code.ReadByte() : first)];
        switch (opcode.OperandType)
        {
            case OperandType.InlineNone: break;
            case OperandType.ShortInlineBrTarget or OperandType.ShortInlineI or OperandType.ShortInlineVar: code.ReadByte(); break;
            case OperandType.InlineVar: code.ReadInt16(); break;
            case OperandType.InlineI8 or OperandType.InlineR: code.ReadInt64(); break;
            case OperandType.InlineSwitch: code.ReadBytes(4 * code.ReadInt32()); break;
            default: operand = code.ReadInt32(); break;
        }
        instructions.Add((opcode, operand));
    }
    return instructions;
}

static class Opcodes
{
    public static readonly Dictionary<short, OpCode> ByValue = typeof(OpCodes).GetFields(BindingFlags.Public | BindingFlags.Static)
        .Select(field => (OpCode)field.GetValue(null)!).ToDictionary(opcode => opcode.Value);
}
