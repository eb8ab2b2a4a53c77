#include "view/canvas/label.h"
#include "base/text.h"
#include <stdlib.h>

enum { MOST_LABEL_BYTES = 400 };

char *label_shortened(const char *text, size_t size) {
    size = text_fitting_size(text, size);
    return text_format("%.*s%s", (int)size, text, text[size] ? "…" : "");
}

double label_draw(Canvas *canvas, const char *text, Rect box, TextStyle style) {
    if (box.width < style.size)
        return 0;
    size_t size = text_length_within(text, MOST_LABEL_BYTES);
    char *shown = label_shortened(text, size);
    double width = canvas_text_width(canvas, shown, style);
    while (width > box.width && size > 0) {
        size = (size_t)greater((double)size * box.width / width - 1, 0);
        free(shown);
        shown = label_shortened(text, size);
        width = canvas_text_width(canvas, shown, style);
    }
    Point at = {box.x + box.width * align_share(style.align),
                box.y + box.height / 2 - style.size * 0.64};
    if (size > 0)
        canvas_text(canvas, shown, at, style);
    free(shown);
    return width;
}
