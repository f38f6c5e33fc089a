"""From the glyphs of a PDF to typed blocks: pieces, then lines, paragraphs and their kinds."""
