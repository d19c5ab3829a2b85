using System.IO.Compression;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Runtime.InteropServices;

namespace ProfilePeer;

sealed class ProfileReader(Module module, BlobReader il)
{
    BlobReader il = il;

    public static IEnumerable<(Method Method, MethodData Data)> Read(string path)
    {
        byte[] bytes = File.ReadAllBytes(path);
        if (bytes[0] == 'P')
        {
            var entry = new ZipArchive(new MemoryStream(bytes)).Entries.Single();
            bytes = new byte[entry.Length];
            entry.Open().ReadExactly(bytes);
        }
        using var image = new PEReader(ImmutableCollectionsMarshal.AsImmutableArray(bytes));
        var module = new Module(image);
        foreach (var group in module.Metadata.MethodDefinitions.Select(module.Metadata.GetMethodDefinition))
            if (module.Metadata.StringComparer.StartsWith(group.Name, "Assemblies_"))
                for (var reader = new ProfileReader(module, module.Code(group)); reader.il.RemainingBytes > 0;)
                    yield return reader.Record();
    }

    (ILOpCode Code, long Operand) Next() => Instructions.Next(ref il);

    Method MethodOf(long token) => module.Method(MetadataTokens.EntityHandle((int)token));

    (Method, MethodData) Record()
    {
        var method = MethodOf(Next().Operand);
        var data = new MethodData();
        while (Next() is (ILOpCode.Ldstr, var tag))
        {
            switch (module.Metadata.GetUserString(MetadataTokens.UserStringHandle((int)tag)))
            {
                case "ExclusiveWeight":
                    var (code, bits) = Next();
                    data.Weight = code == ILOpCode.Ldc_r8 ? BitConverter.Int64BitsToDouble(bits) : bits;
                    break;
                case "WeightedCallData":
                    data.Calls = [];
                    for (long left = Next().Operand; left > 0; left--)
                        data.Calls.Add(MethodOf(Next().Operand), Next().Operand);
                    break;
                case "InstrumentationDataStart":
                    data.Schema = Schema();
                    break;
            }
        }
        return (method, data);
    }

    List<Element> Schema()
    {
        var schema = new List<Element>();
        int[] fields = new int[4];
        while (Next() is (not ILOpCode.Ldstr, var mask))
        {
            for (int i = 0; i < fields.Length; i++)
                if ((mask >> i & 1) != 0)
                    fields[i] = (int)Next().Operand;
            var element = new Element(fields[0], fields[1], fields[2], fields[3], []);
            for (int i = 0; (element.Kind & 15) != 0 && i < element.Count; i++)
            {
                var (code, operand) = Next();
                element.Values.Add(code != ILOpCode.Ldtoken ? operand
                    : (element.Kind & 15) == 3 ? module.Type(MetadataTokens.EntityHandle((int)operand))
                    : MethodOf(operand));
            }
            schema.Add(element);
        }
        return schema;
    }
}
