from django.http import HttpResponse


def plain_text(text: str, status: int = 200) -> HttpResponse:
    """For a reason or a transcript. Whatever somebody typed into it is never read as markup."""
    return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")
