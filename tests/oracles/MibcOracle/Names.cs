using System.Collections.Immutable;
using System.Reflection.Metadata;
using Context = (System.Collections.Immutable.ImmutableArray<TypeName> OfType, System.Collections.Immutable.ImmutableArray<TypeName> OfMethod);

// A type in the three lengths that a dump uses.
sealed record TypeName(string Assembly, string Full, string Bare, ImmutableArray<TypeName> Arguments = default)
{
    public static TypeName Plain(string text) => new("", text, text);
    public TypeName With(string suffix) => new(Assembly, Full + suffix, Bare + suffix);
}

sealed class Names : ISignatureTypeProvider<TypeName, Context>
{
    static readonly Dictionary<string, string> Keywords = new()
    {
        ["Void"] = "void", ["Boolean"] = "bool", ["Char"] = "char", ["SByte"] = "int8", ["Byte"] = "uint8",
        ["Int16"] = "int16", ["UInt16"] = "uint16", ["Int32"] = "int32", ["UInt32"] = "uint32", ["Int64"] = "int64",
        ["UInt64"] = "uint64", ["Single"] = "float32", ["Double"] = "float64", ["IntPtr"] = "native int",
        ["UIntPtr"] = "native uint", ["String"] = "string", ["Object"] = "object",
    };

    public static string Bare(IEnumerable<TypeName> types) => string.Join(',', types.Select(type => type.Bare));
    static string Full(IEnumerable<TypeName> types) => string.Join(',', types.Select(type => type.Full));

    static TypeName TopLevel(string assembly, string space, string name)
    {
        if (assembly == "System.Private.CoreLib" && space == "System" && Keywords.TryGetValue(name, out string? keyword))
            return TypeName.Plain(keyword);
        if (space == "System" && name == "__Canon")
            assembly = "System.Private.Canon";
        return new($"[{assembly.Replace("System.Private", "S.P")}]", space == "" ? name : $"{space}.{name}", name);
    }

    static TypeName Nested(TypeName outer, string name) => new(outer.Assembly, $"{outer.Full}+{name}", name);

    public TypeName GetTypeFromReference(MetadataReader reader, TypeReferenceHandle handle, byte rawTypeKind)
    {
        TypeReference type = reader.GetTypeReference(handle);
        return type.ResolutionScope.Kind == HandleKind.TypeReference
            ? Nested(GetTypeFromReference(reader, (TypeReferenceHandle)type.ResolutionScope, 0), reader.GetString(type.Name))
            : TopLevel(reader.GetString(reader.GetAssemblyReference((AssemblyReferenceHandle)type.ResolutionScope).Name),
                reader.GetString(type.Namespace), reader.GetString(type.Name));
    }

    public TypeName GetTypeFromDefinition(MetadataReader reader, TypeDefinitionHandle handle, byte rawTypeKind)
    {
        TypeDefinition type = reader.GetTypeDefinition(handle);
        return type.IsNested
            ? Nested(GetTypeFromDefinition(reader, type.GetDeclaringType(), 0), reader.GetString(type.Name))
            : TopLevel(reader.GetString(reader.GetAssemblyDefinition().Name), reader.GetString(type.Namespace), reader.GetString(type.Name));
    }

    public TypeName GetTypeFromSpecification(MetadataReader reader, Context context, TypeSpecificationHandle handle, byte rawTypeKind) =>
        reader.GetTypeSpecification(handle).DecodeSignature(this, context);

    public TypeName GetGenericInstantiation(TypeName type, ImmutableArray<TypeName> arguments) =>
        new(type.Assembly, $"{type.Full}<{Full(arguments)}>", $"{type.Bare}<{Bare(arguments)}>", arguments);

    public TypeName GetFunctionPointerType(MethodSignature<TypeName> signature) => new("",
        $"(*{signature.ReturnType.Full})({Full(signature.ParameterTypes)})", $"(*{signature.ReturnType.Bare})({Bare(signature.ParameterTypes)})");

    public TypeName GetPrimitiveType(PrimitiveTypeCode code) => TopLevel("System.Private.CoreLib", "System", code.ToString());
    public TypeName GetSZArrayType(TypeName element) => element.With("[]");
    public TypeName GetArrayType(TypeName element, ArrayShape shape) => element.With(shape.Rank == 1 ? "[*]" : $"[{new string(',', shape.Rank - 1)}]");
    public TypeName GetPointerType(TypeName element) => element.With("*");
    public TypeName GetByReferenceType(TypeName element) => element.With("&");
    public TypeName GetPinnedType(TypeName element) => element;
    public TypeName GetModifiedType(TypeName modifier, TypeName type, bool isRequired) => type;
    public TypeName GetGenericTypeParameter(Context context, int index) => context.OfType.IsDefaultOrEmpty ? TypeName.Plain($"!{index}") : context.OfType[index];
    public TypeName GetGenericMethodParameter(Context context, int index) => context.OfMethod.IsDefaultOrEmpty ? TypeName.Plain($"!!{index}") : context.OfMethod[index];
}
