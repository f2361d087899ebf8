from tests.support.model_server import ModelServer


class ListingServer(ModelServer):
    """Lists its models as Ollama does: by `/v1/models`, and with null for none."""

    def __init__(self, *models):
        super().__init__()
        self.models = models
        self.keys_sent = []

    def handle(self, request):
        if request.command != "GET":
            return super().handle(request)
        self.keys_sent.append(request.headers["Authorization"])
        if request.path != "/v1/models":
            return request.send(404, b"404 page not found")
        listed = [{"id": name, "object": "model", "owned_by": "library"} for name in self.models]
        return request.send(200, {"object": "list", "data": listed or None})
