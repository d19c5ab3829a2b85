using System.Collections.Immutable;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;

namespace ProfilePeer;

/// <summary>Decodes the tokens of one PE file, each once.</summary>
sealed class Module : ISignatureTypeProvider<TypeName, object?>
{
    readonly Dictionary<(EntityHandle, bool), TypeName> types = [];
    readonly Dictionary<EntityHandle, Method> methods = [];
    readonly Dictionary<BlobHandle, Signature> signatures = [];

    public Module(PEReader image)
    {
        Image = image;
        Metadata = image.GetMetadataReader();
        Name = Metadata.GetString(Metadata.GetAssemblyDefinition().Name);
    }

    public PEReader Image { get; }
    public MetadataReader Metadata { get; }
    public string Name { get; }

    /// <summary>Gives the assembly that defines a type, from the one that is named for it.</summary>
    public Func<string, string, string, string> Forward { get; set; } = (assembly, _, _) => assembly;

    public BlobReader Code(MethodDefinition method) => Image.GetMethodBody(method.RelativeVirtualAddress).GetILReader();

    public TypeName Type(EntityHandle handle, bool isValue = false)
    {
        if (!types.TryGetValue((handle, isValue), out var type))
            types[(handle, isValue)] = type = DecodeType(handle, isValue);
        return type;
    }

    TypeName DecodeType(EntityHandle handle, bool isValue)
    {
        if (handle.Kind == HandleKind.TypeSpecification)
            return Metadata.GetTypeSpecification((TypeSpecificationHandle)handle).DecodeSignature(this, null);
        if (handle.Kind == HandleKind.TypeDefinition)
        {
            var definition = Metadata.GetTypeDefinition((TypeDefinitionHandle)handle);
            return new Named(Name, Metadata.GetString(definition.Namespace), Metadata.GetString(definition.Name),
                definition.IsNested ? (Named)Type(definition.GetDeclaringType()) : null, isValue);
        }
        var reference = Metadata.GetTypeReference((TypeReferenceHandle)handle);
        string space = Metadata.GetString(reference.Namespace), name = Metadata.GetString(reference.Name);
        var scope = reference.ResolutionScope;
        var outer = scope.Kind == HandleKind.TypeReference ? (Named)Type(scope) : null;
        string assembly = scope.Kind == HandleKind.AssemblyReference
            ? Forward(Metadata.GetString(Metadata.GetAssemblyReference((AssemblyReferenceHandle)scope).Name), space, name)
            : outer?.Assembly ?? Name;
        return new Named(assembly, space, name, outer, isValue);
    }

    public Method Method(EntityHandle handle)
    {
        if (!methods.TryGetValue(handle, out var method))
            methods[handle] = method = DecodeMethod(handle);
        return method;
    }

    Method DecodeMethod(EntityHandle handle)
    {
        if (handle.Kind == HandleKind.MethodSpecification)
        {
            var specification = Metadata.GetMethodSpecification((MethodSpecificationHandle)handle);
            return Method(specification.Method) with { Arguments = specification.DecodeSignature(this, null) };
        }
        if (handle.Kind == HandleKind.MethodDefinition)
        {
            var definition = Metadata.GetMethodDefinition((MethodDefinitionHandle)handle);
            if (!signatures.TryGetValue(definition.Signature, out var declared))
                signatures[definition.Signature] = declared = new(definition.DecodeSignature(this, null));
            return new(Type(definition.GetDeclaringType()), Metadata.GetString(definition.Name), declared, []);
        }
        var reference = Metadata.GetMemberReference((MemberReferenceHandle)handle);
        if (!signatures.TryGetValue(reference.Signature, out var signature))
            signatures[reference.Signature] = signature = new(reference.DecodeMethodSignature(this, null));
        return new(Type(reference.Parent), Metadata.GetString(reference.Name), signature, []);
    }

    const byte ValueType = (byte)SignatureTypeKind.ValueType;

    public TypeName GetTypeFromDefinition(MetadataReader _, TypeDefinitionHandle handle, byte kind) =>
        Type(handle, kind == ValueType);
    public TypeName GetTypeFromReference(MetadataReader _, TypeReferenceHandle handle, byte kind) =>
        Type(handle, kind == ValueType);
    public TypeName GetTypeFromSpecification(MetadataReader _, object? context, TypeSpecificationHandle handle, byte kind) =>
        Type(handle);
    public TypeName GetPrimitiveType(PrimitiveTypeCode code) => new Primitive(code);
    public TypeName GetSZArrayType(TypeName element) => new Derived(SignatureTypeCode.SZArray, element);
    public TypeName GetArrayType(TypeName element, ArrayShape shape) =>
        new Derived(SignatureTypeCode.Array, element, shape.Rank);
    public TypeName GetByReferenceType(TypeName element) => new Derived(SignatureTypeCode.ByReference, element);
    public TypeName GetPointerType(TypeName element) => new Derived(SignatureTypeCode.Pointer, element);
    public TypeName GetPinnedType(TypeName element) => new Derived(SignatureTypeCode.Pinned, element);
    public TypeName GetModifiedType(TypeName modifier, TypeName element, bool isRequired) =>
        new Derived(isRequired ? SignatureTypeCode.RequiredModifier : SignatureTypeCode.OptionalModifier, element, 0, modifier);
    public TypeName GetGenericInstantiation(TypeName generic, ImmutableArray<TypeName> arguments) =>
        new Instance((Named)generic, arguments);
    public TypeName GetGenericTypeParameter(object? context, int index) => new Variable(false, index);
    public TypeName GetGenericMethodParameter(object? context, int index) => new Variable(true, index);
    public TypeName GetFunctionPointerType(MethodSignature<TypeName> signature) => new Signature(signature);
}
