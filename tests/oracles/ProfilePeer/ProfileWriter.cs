using System.Collections.Immutable;
using System.IO.Compression;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;

namespace ProfilePeer;

sealed class ProfileWriter
{
    readonly MetadataBuilder metadata = new();
    readonly MethodBodyStreamEncoder bodies = new(new BlobBuilder());
    readonly Dictionary<string, AssemblyReferenceHandle> assemblies = [];
    readonly Dictionary<TypeName, EntityHandle> types = [];
    readonly Dictionary<Method, EntityHandle> methods = [];

    public static void Write(string path, Dictionary<Method, MethodData> profile)
    {
        string name = Path.GetFileName(path);
        var image = new ProfileWriter().Image(name, profile);
        using var zip = new ZipArchive(File.Create(path), ZipArchiveMode.Create);
        using var entry = zip.CreateEntry(name + ".dll", CompressionLevel.Fastest).Open();
        image.WriteContentTo(entry);
    }

    static IEnumerable<string> AssembliesOf(TypeName type) => type switch
    {
        Named named when !named.Equals(Named.Canon) => [named.Assembly],
        Instance instance => instance.Arguments.SelectMany(AssembliesOf).Prepend(instance.Generic.Assembly),
        Derived derived => AssembliesOf(derived.Element),
        Primitive { Code: PrimitiveTypeCode.String or PrimitiveTypeCode.Object } => [Named.CoreLib],
        _ => [],
    };

    static string Group(Method method)
    {
        var names = method.Arguments.Prepend(method.Owner).SelectMany(AssembliesOf).Distinct().ToList();
        return string.Concat(names.Take(1).Concat(names.Skip(1).Order(StringComparer.Ordinal)).Select(name => name + ";"));
    }

    BlobBuilder Image(string name, Dictionary<Method, MethodData> profile)
    {
        var text = metadata.GetOrAddString(name);
        metadata.AddModule(0, text, metadata.GetOrAddGuid(Guid.NewGuid()), default, default);
        metadata.AddAssembly(text, new Version(), default, default, 0, AssemblyHashAlgorithm.Sha1);
        metadata.AddTypeDefinition(0, default, metadata.GetOrAddString("<Module>"), default,
            MetadataTokens.FieldDefinitionHandle(1), MetadataTokens.MethodDefinitionHandle(1));
        var dictionary = new InstructionEncoder(new BlobBuilder());
        foreach (var group in profile.GroupBy(record => Group(record.Key)))
        {
            var il = new InstructionEncoder(new BlobBuilder());
            foreach (var (method, data) in group)
                AddRecord(il, method, data);
            dictionary.LoadString(metadata.GetOrAddUserString(group.Key));
            Load(dictionary, AddGlobalMethod("Assemblies_" + group.Key, il));
            dictionary.OpCode(ILOpCode.Pop);
        }
        AddGlobalMethod("AssemblyDictionary", dictionary);
        var image = new BlobBuilder();
        new ManagedPEBuilder(PEHeaderBuilder.CreateLibraryHeader(), new MetadataRootBuilder(metadata), bodies.Builder)
            .Serialize(image);
        return image;
    }

    EntityHandle AddGlobalMethod(string name, InstructionEncoder il) =>
        metadata.AddMethodDefinition(MethodAttributes.Public | MethodAttributes.Static, 0, metadata.GetOrAddString(name),
            metadata.GetOrAddBlob(new byte[] { 0, 0, 1 }), bodies.AddMethodBody(il), MetadataTokens.ParameterHandle(1));

    void Load(InstructionEncoder il, object value)
    {
        if (value is string tag)
            il.LoadString(metadata.GetOrAddUserString(tag));
        else if (value is long wide && wide != (int)wide)
            il.LoadConstantI8(wide);
        else if (value is long or int)
            il.LoadConstantI4(Convert.ToInt32(value));
        else
        {
            il.OpCode(ILOpCode.Ldtoken);
            il.Token(value is Method method ? Reference(method) : value is TypeName type ? Reference(type) : (EntityHandle)value);
        }
    }

    void AddRecord(InstructionEncoder il, Method method, MethodData data)
    {
        List<object> items = [method];
        if (data.Weight != 0)
            items.AddRange("ExclusiveWeight", (long)data.Weight);
        if (data.Calls is { Count: > 0 })
            items.AddRange(["WeightedCallData", data.Calls.Count, .. data.Calls.SelectMany(call => new object[] { call.Key, call.Value })]);
        if (data.Schema is not null)
        {
            items.Add("InstrumentationDataStart");
            foreach (var element in data.Schema)
                items.AddRange([15, element.Offset, element.Kind, element.Count, element.Other, .. element.Values]);
            items.Add("InstrumentationDataEnd");
        }
        items.ForEach(item => Load(il, item));
        il.OpCode(ILOpCode.Pop);
    }

    EntityHandle Reference(Method method)
    {
        if (methods.TryGetValue(method, out var handle))
            return handle;
        var blob = new BlobBuilder();
        if (method.Arguments.IsEmpty)
        {
            Encode(blob, method.Signature.Parts);
            return methods[method] = metadata.AddMemberReference(
                Reference(method.Owner), metadata.GetOrAddString(method.Name), metadata.GetOrAddBlob(blob));
        }
        blob.WriteByte((byte)SignatureKind.MethodSpecification);
        Encode(blob, method.Arguments);
        return methods[method] =
            metadata.AddMethodSpecification(Reference(method with { Arguments = [] }), metadata.GetOrAddBlob(blob));
    }

    EntityHandle Reference(TypeName type)
    {
        if (types.TryGetValue(type, out var handle))
            return handle;
        if (type is not Named named)
        {
            var blob = new BlobBuilder();
            Encode(blob, type);
            return types[type] = metadata.AddTypeSpecification(metadata.GetOrAddBlob(blob));
        }
        if (!assemblies.TryGetValue(named.Assembly, out var assembly))
            assemblies[named.Assembly] = assembly = metadata.AddAssemblyReference(
                metadata.GetOrAddString(named.Assembly), new Version(), default, default, 0, default);
        return types[type] = metadata.AddTypeReference(named.Outer is null ? assembly : Reference(named.Outer),
            metadata.GetOrAddString(named.Namespace), metadata.GetOrAddString(named.Name));
    }

    void Encode(BlobBuilder blob, ImmutableArray<TypeName> list)
    {
        blob.WriteCompressedInteger(list.Length);
        foreach (var type in list)
            Encode(blob, type);
    }

    void Encode(BlobBuilder blob, MethodSignature<TypeName> signature)
    {
        blob.WriteByte(signature.Header.RawValue);
        if (signature.Header.IsGeneric)
            blob.WriteCompressedInteger(signature.GenericParameterCount);
        blob.WriteCompressedInteger(signature.ParameterTypes.Length);
        foreach (var type in signature.ParameterTypes.Prepend(signature.ReturnType))
            Encode(blob, type);
    }

    void Encode(BlobBuilder blob, TypeName type)
    {
        switch (type)
        {
            case Primitive primitive:
                blob.WriteByte((byte)primitive.Code);
                break;
            case Named named:
                new SignatureTypeEncoder(blob).Type(Reference(named), named.IsValue);
                break;
            case Instance instance:
                blob.WriteByte((byte)SignatureTypeCode.GenericTypeInstance);
                Encode(blob, instance.Generic);
                Encode(blob, instance.Arguments);
                break;
            case Variable variable:
                blob.WriteByte((byte)(variable.OfMethod ? SignatureTypeCode.GenericMethodParameter : SignatureTypeCode.GenericTypeParameter));
                blob.WriteCompressedInteger(variable.Index);
                break;
            case Signature signature:
                blob.WriteByte((byte)SignatureTypeCode.FunctionPointer);
                Encode(blob, signature.Parts);
                break;
            case Derived derived:
                blob.WriteByte((byte)derived.Code);
                if (derived.Modifier is not null)
                    blob.WriteCompressedInteger(CodedIndex.TypeDefOrRefOrSpec(Reference(derived.Modifier)));
                Encode(blob, derived.Element);
                if (derived.Rank > 0)
                    new ArrayShapeEncoder(blob).Shape(derived.Rank, [], [.. new int[derived.Rank]]);
                break;
        }
    }
}
