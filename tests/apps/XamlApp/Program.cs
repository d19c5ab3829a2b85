using Avalonia;
using Avalonia.Controls;
using Avalonia.Headless;
using Avalonia.Markup.Xaml;
using Avalonia.Threading;
using Avalonia.VisualTree;

namespace XamlApp;

public sealed record Line(string Product, int Quantity);

public sealed class Basket
{
    public string Owner { get; set; } = "guest";
    public Line[] Lines { get; } = [new("tea", 2), new("rice", 1)];
}

public sealed class App : Application
{
    public override void Initialize() => AvaloniaXamlLoader.Load(this);
}

public sealed partial class MainWindow : Window
{
    public MainWindow() => InitializeComponent();
}

static class Program
{
    static void Main()
    {
        AppBuilder.Configure<App>().UseHeadless(new AvaloniaHeadlessPlatformOptions()).SetupWithoutStarting();
        var window = new MainWindow { DataContext = new Basket() };
        window.Show();
        Dispatcher.UIThread.RunJobs();
        Console.WriteLine(string.Join(",", window.GetVisualDescendants().OfType<TextBlock>().Select(text => text.Text)));
    }
}
