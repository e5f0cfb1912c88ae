"""Every refusal is JSON: {detail}, or {field: [messages]}."""

from typing import Any

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, JsonResponse
from rest_framework.exceptions import ParseError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from schedviz.cluster.messages import InputError


def not_found(_request: HttpRequest, exception: Exception) -> JsonResponse:
    return JsonResponse({"detail": "No such route. Those of the API end in a slash."}, status=404)


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError | RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        error = ParseError(str(error))
    return exception_handler(error, context)
