"""The HTTP and WebSocket server. Each part has `mount(runtime)`, a context manager that yields its routes."""
