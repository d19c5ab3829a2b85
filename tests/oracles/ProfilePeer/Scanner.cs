using System.Collections.Immutable;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;

namespace ProfilePeer;

/// <summary>Every method with IL, and every instantiation that those name, in the form that the runtime shares.</summary>
sealed class Scanner
{
    const int DeepestInstantiation = 12;

    readonly Dictionary<string, Module> modules = [];
    readonly Dictionary<(string, string, string), string> forwarders = [];
    readonly Dictionary<Method, (Module Module, MethodDefinition Row)> definitions = [];
    readonly Dictionary<TypeName, List<Method>> implicitMembers = [];
    readonly HashSet<Method> selected = [];
    readonly Queue<Method> queue = [];

    public Scanner(IEnumerable<string> paths)
    {
        foreach (var image in paths.Select(path => new PEReader(File.OpenRead(path))).Where(image => image.HasMetadata))
        {
            var module = new Module(image) { Forward = Forward };
            var metadata = module.Metadata;
            modules[module.Name] = module;
            foreach (var type in metadata.ExportedTypes.Select(metadata.GetExportedType).Where(type => type.IsForwarder))
                forwarders[(module.Name, metadata.GetString(type.Namespace), metadata.GetString(type.Name))] =
                    metadata.GetString(metadata.GetAssemblyReference((AssemblyReferenceHandle)type.Implementation).Name);
        }
    }

    string Forward(string assembly, string space, string name) =>
        forwarders.TryGetValue((assembly, space, name), out var next) ? Forward(next, space, name) : assembly;

    public HashSet<Method> SelectAll()
    {
        foreach (var module in modules.Values)
            foreach (var handle in module.Metadata.MethodDefinitions)
                Define(module, handle);
        while (queue.TryDequeue(out var method))
            Read(method);
        return selected;
    }

    static bool IsGenerated(string name) =>
        (name.StartsWith('<') || name.AsSpan().ContainsAny('$', '@')) && (!name.Contains(">F") || name.StartsWith("<>"));

    void Define(Module module, MethodDefinitionHandle handle)
    {
        var row = module.Metadata.GetMethodDefinition(handle);
        if (row.RelativeVirtualAddress == 0)
            return;
        var method = module.Method(handle);
        var owner = (Named)method.Owner;
        definitions[method] = (module, row);
        if (IsGenerated(owner.Name) && (row.Attributes.HasFlag(MethodAttributes.Virtual) || method.Name == ".cctor"))
            (implicitMembers.TryGetValue(owner, out var members) ? members : implicitMembers[owner] = []).Add(method);
        var ofType = module.Metadata.GetTypeDefinition(row.GetDeclaringType()).GetGenericParameters();
        var ofMethod = row.GetGenericParameters();
        if (ofType.Concat(ofMethod).Any(parameter => module.Metadata.GetGenericParameter(parameter).Attributes
                .HasFlag(GenericParameterAttributes.NotNullableValueTypeConstraint)))
            return;
        Select(method with
        {
            Owner = ofType.Count == 0 ? owner : new Instance(owner, [.. ofType.Select(_ => Named.Canon)]),
            Arguments = [.. ofMethod.Select(_ => Named.Canon)],
        });
    }

    static ImmutableArray<TypeName> ArgumentsOf(TypeName type) => (type as Instance)?.Arguments ?? [];

    static Method Definition(Method method) =>
        method with { Owner = (method.Owner as Instance)?.Generic ?? method.Owner, Arguments = [] };

    static int Depth(TypeName type) => 1 + type switch
    {
        Instance instance => Math.Max(Depth(instance.Generic), instance.Arguments.Max(Depth)),
        Named { Outer: { } outer } => Depth(outer),
        _ => 0,
    };

    void Select(Method method)
    {
        if (ArgumentsOf(method.Owner).Concat(method.Arguments).All(type => Depth(type) <= DeepestInstantiation)
            && selected.Add(method))
            queue.Enqueue(method);
    }

    static TypeName SharedArgument(TypeName type, Method caller) => type switch
    {
        Variable variable => (variable.OfMethod ? caller.Arguments : ArgumentsOf(caller.Owner))[variable.Index],
        Instance { Generic.IsValue: true } => SharedOwner(type, caller),
        Named { IsValue: true } or Primitive { Code: not (PrimitiveTypeCode.String or PrimitiveTypeCode.Object) } => type,
        _ => Named.Canon,
    };

    static TypeName SharedOwner(TypeName type, Method caller) => type is Instance instance
        ? new Instance(instance.Generic, [.. instance.Arguments.Select(argument => SharedArgument(argument, caller))])
        : type;

    void SelectImplicitMembers(TypeName owner, Method caller)
    {
        if (owner is Instance instance && implicitMembers.TryGetValue(instance.Generic, out var members))
            foreach (var member in members.Where(member => member.Signature.Parts.GenericParameterCount == 0))
                Select(member with { Owner = SharedOwner(owner, caller) });
    }

    void Read(Method caller)
    {
        var (module, row) = definitions[Definition(caller)];
        for (var il = module.Code(row); il.RemainingBytes > 0;)
        {
            var (code, operand) = Instructions.Next(ref il);
            if (code is ILOpCode.Call or ILOpCode.Callvirt or ILOpCode.Newobj or ILOpCode.Ldftn or ILOpCode.Ldvirtftn)
            {
                var named = module.Method(MetadataTokens.EntityHandle((int)operand));
                if ((named.Owner is not Instance && named.Arguments.IsEmpty) || !definitions.ContainsKey(Definition(named)))
                    continue;
                Select(named with
                {
                    Owner = SharedOwner(named.Owner, caller),
                    Arguments = [.. named.Arguments.Select(argument => SharedArgument(argument, caller))],
                });
                SelectImplicitMembers(named.Owner, caller);
            }
            else if (code is ILOpCode.Stfld or ILOpCode.Ldsfld
                     && MetadataTokens.EntityHandle((int)operand) is { Kind: HandleKind.MemberReference } field)
            {
                SelectImplicitMembers(module.Type(module.Metadata.GetMemberReference((MemberReferenceHandle)field).Parent), caller);
            }
        }
    }
}
