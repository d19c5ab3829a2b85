// One method for each kind of reflection that plain Native AOT gets wrong. Those whose names start with Unseen are not
// recorded.
using System.ComponentModel;
using System.Globalization;
using System.Linq.Expressions;
using System.Reflection;
using System.Resources;
using System.Runtime.InteropServices;
using System.Text.Json;

public static partial class Modes
{
    private static Type Own(string name) => typeof(Modes).Assembly.GetType(Hide(name), throwOnError: true)!;

    private static string Dump(object value) =>
        string.Join(" ", Hide(value).GetType().GetProperties().Select(property => $"{property.Name}={property.GetValue(value)}").Order());

    public static object Json() => JsonSerializer.Serialize(JsonSerializer.Deserialize<Order>("""{"Id": 4, "Lines": [1, 2], "State": 1}"""));

    public static object UnseenJson() => JsonSerializer.Serialize(JsonSerializer.Deserialize<Invoice>(
        """{"Due": "2030-01-02", "Taxes": {"vat": 1.5}, "Kinds": [1], "Corner": {"X": 2}, "Payer": {"Rank": 3, "Credit": 0.5}}"""));

    public static object UnseenAnonymousJson() => JsonSerializer.Serialize(new { Sum = 5L, Share = (float?)0.5f });

    public static object UnseenMembers() => Dump(new Customer());

    public static object UnseenFrameworkMembers() => Dump(new Customer().Version);

    public static object UnseenAttributeField() => typeof(Order).GetCustomAttributes()
        .Select(attribute => attribute.GetType().GetField(Hide("Flag"))?.GetValue(attribute)).FirstOrDefault(flag => flag != null) ?? "absent";

    public static object UnseenTypes() => typeof(Modes).Assembly.GetTypes().Count(type => type.GetInterface(Hide("IShape")) != null);

    public static object GenericMethod() =>
        typeof(Modes).GetMethod(Hide(nameof(Describe)))!.MakeGenericMethod(Own("Circle"), Hide(typeof(decimal))).Invoke(null, null)!;

    public static string Describe<TShape, TNumber>() where TShape : IShape => $"{TShape.Kind} {default(TNumber)}";

    public static object FrameworkGeneric() => Make(typeof(SortedSet<>), typeof(Half)).GetType().GetProperty(Hide("Count"))!.Name;

    public static object FrameworkMethod() => Hide(typeof(Uri)).GetMethod(Hide("CheckHostName"))!.Invoke(null, ["10.0.0.1"])!;

    public static object StructArray() => Array.CreateInstance(Hide(typeof(KeyValuePair<Point, char>)), 2).GetValue(1)!;

    public static object Expressions()
    {
        ParameterExpression text = Expression.Parameter(typeof(string));
        return Expression.Lambda(Expression.Call(text, Hide(typeof(string)).GetMethod(Hide("PadLeft"), [typeof(int), typeof(char)])!,
            Expression.Constant(3), Expression.Constant('-')), text).Compile().DynamicInvoke("a")!;
    }

    public static object UnseenStructMarshalling() => Marshal.SizeOf(Own("Header"));

    public static object UnseenDelegateMarshalling() => Marshal.GetDelegateForFunctionPointer(
        NativeLibrary.GetExport(NativeLibrary.GetMainProgramHandle(), "strlen"), Own("Measure")).DynamicInvoke("four")!;

    public static object UnseenPinnedClass()
    {
        var buffer = new Buffer();
        Fill(buffer, 1, 2);
        return buffer.Bytes;
    }

    [DllImport("libc", EntryPoint = "memset")]
    private static extern nint Fill(Buffer buffer, int value, nint size);

    public static object UnseenTokens() => string.Join(" ",
        typeof(Payer).GetMembers().Where(member => member.DeclaringType == typeof(Payer)).Append(typeof(Payer))
            .Select(member => $"{member.MetadataToken:x}={member}").Order());

    public static object UnseenTypeInString() => Type.GetType(Hide("System.Collections.Specialized.BitVector32, System"))?.Name ?? "absent";

    public static object UnseenTypeInSettings() =>
        Type.GetType(File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "settings.json")).Split('"')[3]) is { } type
            ? Activator.CreateInstance(type)!
            : "absent";

    public static object UnseenLocation() =>
        File.Exists(Path.Combine(Path.GetDirectoryName(typeof(Modes).Assembly.Location) ?? "", "settings.json"));

    public static object UnseenCodeBase() => File.Exists(typeof(Modes).Assembly.CodeBase!["file://".Length..]);

    public static object UnseenModuleName() => typeof(Modes).Module.Name;

    public static object UnseenLoadOfItself() =>
        Assembly.LoadFrom(Path.Combine(AppContext.BaseDirectory, "Reflective.dll")) == typeof(Modes).Assembly;

    public static object UnseenFeatureSwitch() => new DefaultValueAttribute(typeof(int), "12").Value!;

    // Plain Native AOT gets this one right too.
    public static object Surroundings()
    {
        var german = new CultureInfo("de-DE");
        return $"{new ResourceManager("Reflective.Texts", typeof(Modes).Assembly).GetString("Hello", german)} {1.5.ToString(german)} " +
            $"{AppContext.GetData("Reflective.Greeting")} {AppContext.GetData("Reflective.Ratio")} {Environment.StackTrace.Contains(nameof(Surroundings))}";
    }
}

public enum OrderState { Open, Paid }

public enum InvoiceKind : byte { Plain, Credit }

public class Order
{
    public int? Id { get; set; }
    public List<int> Lines { get; set; } = [];
    public OrderState State { get; set; }
}

public record Payer(short Rank, double Credit);

public class Invoice
{
    public DateOnly? Due { get; set; }
    public Dictionary<string, decimal> Taxes { get; set; } = [];
    public InvoiceKind[] Kinds { get; set; } = [];
    public Point Corner { get; set; }
    public Payer? Payer { get; set; }
}

public class Customer
{
    public string Name { get; set; } = "Ada";
    public Version Version { get; set; } = new(1, 2, 3);
}

public interface IShape
{
    static abstract string Kind { get; }
}

public class Circle : IShape
{
    public static string Kind => "circle";
}

public class Square : IShape
{
    public static string Kind => "square";
}

[StructLayout(LayoutKind.Sequential)]
public struct Header
{
    public bool IsLast;
    [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 12)]
    public string Name;
}

[StructLayout(LayoutKind.Sequential)]
public class Buffer
{
    public int Bytes;
}

public delegate nint Measure(string text);
