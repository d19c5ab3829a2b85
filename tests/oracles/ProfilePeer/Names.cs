using System.Collections.Immutable;
using System.Reflection.Metadata;

namespace ProfilePeer;

/// <summary>A type by structure. Two are equal when their keys are.</summary>
abstract class TypeName(string key)
{
    public string Key { get; } = key;

    public override bool Equals(object? other) => other is TypeName type && type.Key == Key;

    public override int GetHashCode() => Key.GetHashCode();

    public override string ToString() => Key;
}

sealed class Primitive(PrimitiveTypeCode code) : TypeName($"[{Named.CoreLib}]System.{code}")
{
    public PrimitiveTypeCode Code => code;
}

sealed class Named(string assembly, string space, string name, Named? outer, bool isValue)
    : TypeName(outer is null ? $"[{assembly}]{space}.{name}" : $"{outer}+{name}")
{
    public const string CoreLib = "System.Private.CoreLib";
    public static readonly Named Canon = new("System.Private.Canon", "System", "__Canon", null, false);

    public string Assembly => assembly;
    public string Namespace => space;
    public string Name => name;
    public Named? Outer => outer;
    public bool IsValue => isValue;
}

sealed class Instance(Named generic, ImmutableArray<TypeName> arguments)
    : TypeName($"{generic}<{string.Join(',', arguments)}>")
{
    public Named Generic => generic;
    public ImmutableArray<TypeName> Arguments => arguments;
}

/// <summary>A vector, array, pointer, reference or modified type.</summary>
sealed class Derived(SignatureTypeCode code, TypeName element, int rank = 0, TypeName? modifier = null)
    : TypeName($"{element} {(int)code}({rank}{modifier})")
{
    public SignatureTypeCode Code => code;
    public TypeName Element => element;
    public int Rank => rank;
    public TypeName? Modifier => modifier;
}

sealed class Variable(bool ofMethod, int index) : TypeName($"{(ofMethod ? "!!" : "!")}{index}")
{
    public bool OfMethod => ofMethod;
    public int Index => index;
}

sealed class Signature(MethodSignature<TypeName> parts)
    : TypeName($"{parts.Header.RawValue} {parts.GenericParameterCount} {parts.ReturnType}({string.Join(',', parts.ParameterTypes)})")
{
    public MethodSignature<TypeName> Parts => parts;
}

sealed record Method(TypeName Owner, string Name, Signature Signature, ImmutableArray<TypeName> Arguments)
{
    public bool Equals(Method? other) =>
        other is not null && Name == other.Name && Owner.Equals(other.Owner) && Signature.Equals(other.Signature)
        && Arguments.SequenceEqual(other.Arguments);

    public override int GetHashCode() =>
        Arguments.Aggregate(HashCode.Combine(Owner, Name, Signature), HashCode.Combine);
}
