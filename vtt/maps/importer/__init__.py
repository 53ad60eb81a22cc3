"""How a map gets in: pictures, Universal VTT files and blank grids, and the pages that take them."""
