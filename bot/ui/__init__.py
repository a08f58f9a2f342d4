"""Discord out: components from public views, translations, and the publisher."""
