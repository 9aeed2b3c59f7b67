"""What a lecture puts round its clips: the opening, the leads and the recap."""
