using System.Reflection.Emit;
using System.Reflection.Metadata;

namespace ProfilePeer;

static class Instructions
{
    static readonly Dictionary<ILOpCode, OperandType> Operands = typeof(OpCodes).GetFields()
        .Select(field => (OpCode)field.GetValue(null)!)
        .ToDictionary(code => (ILOpCode)(ushort)code.Value, code => code.OperandType);

    /// <summary>Every form of ldc.i4 reads as ldc.i8.</summary>
    public static (ILOpCode Code, long Operand) Next(ref BlobReader il)
    {
        int first = il.ReadByte();
        var code = (ILOpCode)(first == 0xFE ? 0xFE00 | il.ReadByte() : first);
        long operand = Operands[code] switch
        {
            OperandType.InlineNone => 0,
            OperandType.ShortInlineBrTarget or OperandType.ShortInlineI or OperandType.ShortInlineVar => il.ReadSByte(),
            OperandType.InlineVar => il.ReadInt16(),
            OperandType.InlineI8 or OperandType.InlineR => il.ReadInt64(),
            _ => il.ReadInt32(),
        };
        if (code == ILOpCode.Switch)
            il.Offset += 4 * (int)operand;
        if (code is >= ILOpCode.Ldc_i4_m1 and <= ILOpCode.Ldc_i4_8)
            return (ILOpCode.Ldc_i8, (int)code - (int)ILOpCode.Ldc_i4_0);
        return (code is ILOpCode.Ldc_i4_s or ILOpCode.Ldc_i4 ? ILOpCode.Ldc_i8 : code, operand);
    }
}
