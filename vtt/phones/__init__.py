"""The players' phones: the server, who is seated, and what each is sent. No Qt; the page is in `resources/phone`."""
