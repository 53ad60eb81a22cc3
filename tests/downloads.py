from vtt.maps.importer import pictures


def saved(response):
    """The bytes of a download, which must be a stream."""
    assert response.status_code == 200
    return b"".join(response.streaming_content)


def whole_picture(name):
    return b"".join(pictures.whole_picture(name))
