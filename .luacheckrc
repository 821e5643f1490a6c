files["resources/adapters/love"] = {globals = {"love"}}
files["tests/engines"] = {globals = {"love"}}
