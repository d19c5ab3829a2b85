namespace AotKit;

// One string for a run of equal names, which the C library keeps at one address.
internal unsafe struct RepeatedText
{
    private byte* address;
    private string text;

    public string Of(byte* name)
    {
        if (name != address)
            text = Native.Text(address = name);
        return text;
    }
}
