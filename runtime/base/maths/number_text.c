/* Lua turns a float into text by snprintf, in `..`, tostring, string.format, table.concat and error
   messages alike, and has no hook for it. So the linker sends those calls here, where a NaN loses
   the sign that its processor gave it. */
#include "base/maths/maths.h"
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* Lua converts one value in each call. */
static bool is_one_float(const char *format) {
    if (format[0] != '%')
        return false;
    const char *conversion = format + 1 + strspn(format + 1, "-+ #0123456789.");
    return conversion[0] && strchr("aAeEfFgG", conversion[0]) && !conversion[1];
}

static int format_values(char *text, size_t size, const char *format, ...) {
    va_list values;
    va_start(values, format);
    int length = vsnprintf(text, size, format, values);
    va_end(values);
    return length;
}

static int format_plainly(char *text, size_t size, const char *format, va_list values) {
    if (is_one_float(format))
        return format_values(text, size, format, plain_nan(va_arg(values, double)));
    return vsnprintf(text, size, format, values);
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
int __wrap_snprintf(char *text, size_t size, const char *format, ...) {
    va_list values;
    va_start(values, format);
    int length = format_plainly(text, size, format, values);
    va_end(values);
    return length;
}

/* What snprintf becomes in a Lua that was built with _FORTIFY_SOURCE. */
int __wrap___snprintf_chk(char *text, size_t size, int level, size_t room, const char *format,
                          ...) {
    (void)level;
    va_list values;
    va_start(values, format);
    int length = format_plainly(text, size < room ? size : room, format, values);
    va_end(values);
    return length;
}
/* NOLINTEND(bugprone-reserved-identifier) */
