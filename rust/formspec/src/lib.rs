//! Formspecs: parsing, layout and the moving of items.
