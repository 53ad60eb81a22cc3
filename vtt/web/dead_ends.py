from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def dead_end(request: HttpRequest, title: str, advice: str, status: int = 404) -> HttpResponse:
    """A page that says why the visitor can't go on, and what to do about it."""
    return render(request, "dead_end.html", {"title": title, "advice": advice}, status=status)
