files["resources/adapters/love"] = {globals = {"love"}}
files["tests/engines"] = {globals = {"love"}}
files["collision/bindings/lua"] = {std = "luajit", globals = {"love"}}
files["tests/bindings"] = {std = "luajit", globals = {"love"}}
files["tests/bench/bindings"] = {std = "luajit"}
