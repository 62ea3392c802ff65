// Asks for the font before there is any text. Otherwise the page is laid out twice, first in another font.

document.fonts.load("1em Vazirmatn").catch(() => {});
