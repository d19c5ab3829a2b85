return System.Reflection.Assembly.Load((string)AppContext.GetData("Tool")!).EntryPoint!.Invoke(null, [args]) as int? ?? 0;
