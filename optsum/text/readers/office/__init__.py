"""Word, PowerPoint, Excel and OpenDocument files, which are all XML in a zip file."""
