#include "view/text/fonts.h"
#include "base/memory.h"
#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <fribidi/fribidi.h>
#include <harfbuzz/hb.h>

enum { MOST_LINE_PIXELS = 8192 };

/* The installed fonts, the best for a style first. Each is opened when it is first needed. */
typedef struct {
    FcFontSet *set;
    TTF_Font **opened;
    int *sizes;
} Family;

struct Fonts {
    FcConfig *config;
    Family families[2][2]; /* by bold, then monospace */
};

typedef struct {
    int start, end; /* in characters */
    int font;
    hb_script_t script;
    FriBidiLevel level; /* odd is right to left */
} GlyphRun;

typedef struct {
    Family *family;
    int pixels;
    FriBidiChar characters[MOST_LINE_BYTES];
    GlyphRun runs[MOST_LINE_BYTES]; /* from left to right */
    int run_count;
} ShapedLine;

Fonts *fonts_create(void) {
    TTF_Init();
    Fonts *fonts = memory_alloc(sizeof *fonts);
    fonts->config = FcInitLoadConfigAndFonts();
    return fonts;
}

static void family_free(Family *family) {
    if (!family->set)
        return;
    for (int i = 0; i < family->set->nfont; i++)
        TTF_CloseFont(family->opened[i]);
    FcFontSetDestroy(family->set);
    free(family->opened);
    free(family->sizes);
}

void fonts_destroy(Fonts *fonts) {
    for (int i = 0; i < 4; i++)
        family_free(&fonts->families[i / 2][i % 2]);
    FcConfigDestroy(fonts->config);
    free(fonts);
    TTF_Quit();
}

static Family *family_for(Fonts *fonts, Typeface typeface) {
    Family *family = &fonts->families[typeface.bold][typeface.monospace];
    if (family->set)
        return family;
    const char *name = typeface.monospace ? "monospace" : "Noto Sans,sans";
    FcPattern *pattern = FcNameParse((const FcChar8 *)name);
    FcPatternAddInteger(pattern, FC_WEIGHT, typeface.bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
    FcConfigSubstitute(fonts->config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    FcFontSet *set = FcFontSort(fonts->config, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    family->set = set ? set : FcFontSetCreate();
    family->opened = memory_alloc((family->set->nfont + 1) * sizeof(TTF_Font *));
    family->sizes = memory_alloc((family->set->nfont + 1) * sizeof(int));
    return family;
}

static bool font_has(const Family *family, int font, FriBidiChar character) {
    FcCharSet *covered;
    return font < family->set->nfont &&
           FcPatternGetCharSet(family->set->fonts[font], FC_CHARSET, 0, &covered) ==
               FcResultMatch &&
           FcCharSetHasChar(covered, character);
}

static int font_for(const Family *family, FriBidiChar character) {
    for (int font = 0; font < family->set->nfont; font++)
        if (font_has(family, font, character))
            return font;
    return 0;
}

void fonts_each_file(Fonts *fonts, const char *text, void (*visit)(void *context, const char *path),
                     void *context) {
    int length = (int)strlen(text);
    for (int bold = 0; bold < 2; bold++) {
        const Family *family = family_for(fonts, (Typeface){.bold = bold});
        FcChar32 character;
        FcChar8 *path;
        for (int at = 0, size = 1, last = -1; at < length && size > 0 && family->set->nfont;
             at += size) {
            size = FcUtf8ToUcs4((const FcChar8 *)text + at, &character, length - at);
            int font = size > 0 && character >= 0x80 ? font_for(family, character) : 0;
            if (font != last &&
                FcPatternGetString(family->set->fonts[font], FC_FILE, 0, &path) == FcResultMatch)
                visit(context, (const char *)path);
            last = font;
        }
    }
}

/* NULL if it cannot be opened. */
static TTF_Font *font_open(Family *family, int font, int pixels) {
    if (font >= family->set->nfont)
        return NULL;
    if (!family->sizes[font]) {
        FcChar8 *path = NULL;
        int index = 0;
        FcPatternGetString(family->set->fonts[font], FC_FILE, 0, &path);
        FcPatternGetInteger(family->set->fonts[font], FC_INDEX, 0, &index);
        family->opened[font] = TTF_OpenFontIndex((const char *)path, pixels, index);
        if (family->opened[font])
            TTF_SetFontHinting(family->opened[font], TTF_HINTING_LIGHT_SUBPIXEL);
    } else if (family->opened[font] && family->sizes[font] != pixels) {
        TTF_SetFontSize(family->opened[font], pixels);
    }
    family->sizes[font] = pixels;
    return family->opened[font];
}

static void add_character(ShapedLine *line, int index, FriBidiLevel level) {
    FriBidiChar character = line->characters[index];
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    GlyphRun *last = line->run_count ? &line->runs[line->run_count - 1] : NULL;
    /* Marks, spaces and digits stay in the font of what they follow. */
    bool is_shared = script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED;
    if (last && last->level == level && is_shared &&
        font_has(line->family, last->font, character)) {
        last->end++;
        return;
    }
    int font = font_for(line->family, character);
    if (last && last->level == level && last->font == font && last->script == script)
        last->end++;
    else
        line->runs[line->run_count++] = (GlyphRun){index, index + 1, font, script, level};
}

static void reverse_runs(GlyphRun *first, GlyphRun *last) {
    for (; first < last; first++, last--) {
        GlyphRun held = *first;
        *first = *last;
        *last = held;
    }
}

/* Rule L2 of the Unicode bidirectional algorithm. */
static void order_runs(ShapedLine *line, int highest) {
    for (int level = highest; level > 0; level--)
        for (int start = 0, end; start < line->run_count; start = end + 1) {
            for (end = start; end < line->run_count && line->runs[end].level >= level;)
                end++;
            if (end > start)
                reverse_runs(&line->runs[start], &line->runs[end - 1]);
        }
}

static void line_lay_out(ShapedLine *line, Fonts *fonts, const char *text, size_t length,
                         Typeface typeface) {
    line->family = family_for(fonts, typeface);
    line->pixels = typeface.pixels;
    line->run_count = 0;
    int count = fribidi_charset_to_unicode(FRIBIDI_CHAR_SET_UTF8, text,
                                           (int)SDL_min(length, MOST_LINE_BYTES), line->characters);
    for (int i = 0; i < count; i++)
        if (line->characters[i] < ' ')
            line->characters[i] = ' ';
    FriBidiLevel levels[MOST_LINE_BYTES] = {0};
    FriBidiParType direction = FRIBIDI_PAR_ON;
    int highest =
        fribidi_log2vis(line->characters, count, &direction, NULL, NULL, NULL, levels) - 1;
    for (int i = 0; i < count; i++)
        add_character(line, i, levels[i]);
    order_runs(line, highest);
}

/* Readies the run's font, and writes its UTF-8. NULL if there is no font. */
static TTF_Font *run_prepare(const ShapedLine *line, const GlyphRun *run, char *text) {
    TTF_Font *font = font_open(line->family, run->font, line->pixels);
    if (!font)
        return NULL;
    char script[5] = {0};
    hb_tag_to_string(hb_script_to_iso15924_tag(run->script), script);
    TTF_SetFontScriptName(font, script);
    TTF_SetFontDirection(font, run->level % 2 ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
    fribidi_unicode_to_charset(FRIBIDI_CHAR_SET_UTF8, &line->characters[run->start],
                               run->end - run->start, text);
    return font;
}

/* Returns the line's width, and draws it if there is an `image`. */
static int line_trace(const ShapedLine *line, SDL_Surface *image, int baseline) {
    int x = 0;
    for (int i = 0; i < line->run_count && x < MOST_LINE_PIXELS; i++) {
        char text[4 * MOST_LINE_BYTES + 1];
        TTF_Font *font = run_prepare(line, &line->runs[i], text);
        int width = 0;
        if (!font || TTF_SizeUTF8(font, text, &width, NULL) != 0)
            continue;
        SDL_Color white = {255, 255, 255, 255};
        SDL_Surface *piece = image ? TTF_RenderUTF8_Blended(font, text, white) : NULL;
        if (piece) {
            SDL_SetSurfaceBlendMode(piece, SDL_BLENDMODE_NONE);
            SDL_BlitSurface(piece, NULL, image,
                            &(SDL_Rect){.x = x, .y = baseline - TTF_FontAscent(font)});
            SDL_FreeSurface(piece);
        }
        x += width;
    }
    return SDL_min(x, MOST_LINE_PIXELS);
}

int fonts_measure(Fonts *fonts, const char *text, size_t length, Typeface typeface) {
    ShapedLine line;
    line_lay_out(&line, fonts, text, length, typeface);
    return line_trace(&line, NULL, 0);
}

SDL_Surface *fonts_render(Fonts *fonts, const char *text, size_t length, Typeface typeface) {
    ShapedLine line;
    line_lay_out(&line, fonts, text, length, typeface);
    int width = line_trace(&line, NULL, 0);
    if (!width)
        return NULL;
    SDL_Surface *image = SDL_CreateRGBSurfaceWithFormat(0, width, typeface.pixels * 9 / 4, 32,
                                                        SDL_PIXELFORMAT_ARGB8888);
    if (image)
        line_trace(&line, image, fonts_baseline(typeface));
    return image;
}
