using Npgsql;

await using var source = new NpgsqlSlimDataSourceBuilder(args[0]).EnableArrays().EnableRanges().EnableTransportSecurity().Build();
await using var command = source.CreateCommand("SELECT name FROM products");
await using var reader = await command.ExecuteReaderAsync();
while (await reader.ReadAsync())
    Console.WriteLine(reader.GetString(0));
