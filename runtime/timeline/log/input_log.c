/* docs/internals/recording-format.md gives the encoding. */
#include "timeline/log/input_log.h"
#include <stdlib.h>

enum { SURVIVES_ERRORS = 1, KNOWS_PLACEMENTS = 2, HAS_CARRYOVER = 4 }; /* the flags of a start */
enum {
    TAG_SAME_INPUT,
    TAG_INPUT,
    TAG_FILES,
    TAG_START,
    TAG_CONSOLE,
    TAG_SKIP,
    TAG_COMMAND,
    TAG_NAME
};
enum { FILE_DELETED, FILE_FOLLOWS, FILE_STORED };
enum {
    LONGEST_NAME = 4096,
    LONGEST_HOOK = 255,
    MOST_CHANGES = 65536,
    MOST_CHANGED_BYTES = 1 << 30
};

/* `offset` is in the log. */
typedef struct {
    const char *path;
    int form;
    size_t offset, size;
} FileChange;

static FileChange read_change(ByteReader *reader) {
    FileChange change = {.path = bytes_read_text(reader, LONGEST_NAME)};
    change.form = (int)bytes_read_unsigned(reader, FILE_STORED);
    if (change.form == FILE_DELETED)
        return change;
    change.size = bytes_read_unsigned(reader, MOST_CHANGED_BYTES);
    change.offset = reader->at;
    if (change.form == FILE_FOLLOWS)
        bytes_read(reader, change.size);
    else if (change.size <= reader->at)
        change.offset = bytes_read_unsigned(reader, reader->at - change.size);
    else
        reader->failed = true;
    return change;
}

static int read_names(ByteReader *reader, const char **names, int most) {
    int count = (int)bytes_read_unsigned(reader, (uint64_t)most);
    for (int i = 0; i < count; i++)
        names[i] = bytes_read_text(reader, LONGEST_NAME);
    return count;
}

static void read_files(ByteReader *reader, LogEntry *entry) {
    ControlNames *controls = &entry->files.controls;
    controls->action_count = read_names(reader, controls->actions, MOST_ACTIONS);
    controls->axis_count = read_names(reader, controls->axes, MOST_AXES);
    entry->files.changes = reader->at;
    size_t total = 0;
    for (uint64_t left = bytes_read_unsigned(reader, MOST_CHANGES); left && !reader->failed; left--)
        total += read_change(reader).size;
    reader->failed |= total > MOST_CHANGED_BYTES;
}

static void read_input(ByteReader *reader, bool changed, LogCursor *cursor) {
    static const uint8_t no_change[] = {0};
    tick_input_decode(changed ? reader : &(ByteReader){.data = no_change, .size = 1},
                      &cursor->input);
    reader->failed |= ++cursor->tick > INT32_MAX;
}

static void read_start(ByteReader *reader, LogStart *start, LogCursor *cursor) {
    start->seed = bytes_read_unsigned(reader, UINT64_MAX);
    start->level = bytes_read_text(reader, LONGEST_NAME);
    start->players = (uint16_t)bytes_read_unsigned(reader, UINT16_MAX);
    uint64_t flags =
        bytes_read_unsigned(reader, SURVIVES_ERRORS | KNOWS_PLACEMENTS | HAS_CARRYOVER);
    start->survives_errors = flags & SURVIVES_ERRORS;
    start->is_of_format_1 = !(flags & KNOWS_PLACEMENTS);
    start->carried = flags & HAS_CARRYOVER ? carryover_decode(reader) : (Carryover){0};
    cursor->started = true;
    cursor->tick = start->carried.tick;
    cursor->input = start->carried.input;
}

bool input_log_read(const InputLog *log, LogCursor *cursor, LogEntry *entry) {
    ByteReader reader = {
        .data = log->bytes.data, .size = log->bytes.size, .at = cursor->offset - log->forgotten};
    uint64_t tag = bytes_read_unsigned(&reader, TAG_NAME);
    if (reader.failed)
        return false;
    if (tag == TAG_FILES) {
        entry->kind = ENTRY_FILES;
        read_files(&reader, entry);
    } else if (tag == TAG_START) {
        entry->kind = ENTRY_START;
        read_start(&reader, &entry->start, cursor);
    } else if (tag == TAG_COMMAND) {
        entry->kind = ENTRY_COMMAND;
        entry->command.player = (int)bytes_read_unsigned(&reader, MOST_PLAYERS - 1);
        command_decode(&reader, &entry->command);
    } else if (tag == TAG_NAME) {
        entry->kind = ENTRY_NAME;
        entry->name.player = (int)bytes_read_unsigned(&reader, MOST_PLAYERS - 1);
        entry->name.text = bytes_read_text(&reader, LONGEST_PLAYER_NAME);
        reader.failed |= !label_is_sound(entry->name.text, LONGEST_PLAYER_NAME);
    } else if (tag == TAG_CONSOLE) {
        entry->kind = ENTRY_CONSOLE;
        entry->console.text = bytes_read_text(&reader, LONGEST_CONSOLE_LINE);
        entry->console.player = (int)bytes_read_unsigned(&reader, MOST_PLAYERS - 1);
        entry->console.inspected = (ActorId)bytes_read_unsigned(&reader, UINT32_MAX);
    } else if (tag == TAG_SKIP) {
        entry->kind = ENTRY_SKIP;
        entry->skip.actor = (ActorId)bytes_read_unsigned(&reader, UINT32_MAX);
        entry->skip.hook = bytes_read_text(&reader, LONGEST_HOOK);
        entry->skip.call = (uint32_t)bytes_read_unsigned(&reader, UINT32_MAX);
    } else {
        entry->kind = ENTRY_INPUT;
        read_input(&reader, tag == TAG_INPUT, cursor);
        entry->input = cursor->input;
    }
    cursor->offset = log->forgotten + reader.at;
    return !reader.failed;
}

LogStart input_log_start(const InputLog *log) {
    LogEntry entry;
    for (LogCursor cursor = {0}; input_log_read(log, &cursor, &entry);)
        if (entry.kind == ENTRY_START)
            return entry.start;
    return (LogStart){.level = ""};
}

static ByteReader changes_of(const InputLog *log, const LogEntry *entry) {
    return (ByteReader){
        .data = log->bytes.data, .size = log->bytes.size, .at = entry->files.changes};
}

/* A few bytes of log can ask for another copy of stored contents, entry after entry. */
static bool has_too_many_copies(const InputLog *log, const Sources *sources) {
    size_t total = 0;
    for (int i = 0; i < sources->count; i++)
        total += sources->items[i]->size;
    return total > log->bytes.size + MOST_CHANGED_BYTES;
}

bool input_log_apply_files(const InputLog *log, const LogEntry *entry, Sources *sources,
                           Problems *problems) {
    if (has_too_many_copies(log, sources)) {
        problems_add(problems, "the game's files repeat one another past the limit of 1 GB");
        return false;
    }
    ByteReader reader = changes_of(log, entry);
    for (uint64_t left = bytes_read_unsigned(&reader, MOST_CHANGES); left; left--) {
        FileChange change = read_change(&reader);
        const char *bytes = (const char *)log->bytes.data + change.offset;
        if (change.form == FILE_DELETED)
            sources_remove(sources, change.path);
        else if (!sources_put(sources, change.path, bytes, change.size, problems))
            return false;
    }
    return true;
}

/* Moves the end past the entry that has just been written. */
static void take_in(InputLog *log) {
    LogEntry entry;
    input_log_read(log, &log->end, &entry);
}

static void add_input(InputLog *log, TickInput input) {
    size_t start = log->bytes.size;
    tick_input_tidy(&input);
    bytes_add_unsigned(&log->bytes, TAG_INPUT);
    tick_input_encode(&log->bytes, &log->end.input, &input);
    if (log->bytes.data[start + 1] == 0) {
        log->bytes.size = start;
        bytes_add_unsigned(&log->bytes, TAG_SAME_INPUT);
    }
}

static void add_start(Bytes *bytes, const LogStart *start) {
    bool carries = !carryover_is_empty(&start->carried);
    bytes_add_unsigned(bytes, TAG_START);
    bytes_add_unsigned(bytes, start->seed);
    bytes_add_text(bytes, start->level);
    bytes_add_unsigned(bytes, start->players);
    bytes_add_unsigned(bytes, (start->survives_errors ? SURVIVES_ERRORS : 0) |
                                  (start->is_of_format_1 ? 0 : KNOWS_PLACEMENTS) |
                                  (carries ? HAS_CARRYOVER : 0));
    if (carries)
        carryover_encode(bytes, &start->carried);
}

void input_log_add(InputLog *log, const LogEntry *entry) {
    Bytes *bytes = &log->bytes;
    switch (entry->kind) {
    case ENTRY_INPUT: add_input(log, entry->input); break;
    case ENTRY_START: add_start(bytes, &entry->start); break;
    case ENTRY_COMMAND:
        bytes_add_unsigned(bytes, TAG_COMMAND);
        bytes_add_unsigned(bytes, (uint64_t)entry->command.player);
        command_encode(bytes, &entry->command);
        break;
    case ENTRY_NAME:
        bytes_add_unsigned(bytes, TAG_NAME);
        bytes_add_unsigned(bytes, (uint64_t)entry->name.player);
        bytes_add_text(bytes, entry->name.text);
        break;
    case ENTRY_CONSOLE:
        bytes_add_unsigned(bytes, TAG_CONSOLE);
        bytes_add_text(bytes, entry->console.text);
        bytes_add_unsigned(bytes, (uint64_t)entry->console.player);
        bytes_add_unsigned(bytes, entry->console.inspected);
        break;
    case ENTRY_SKIP:
        bytes_add_unsigned(bytes, TAG_SKIP);
        bytes_add_unsigned(bytes, entry->skip.actor);
        bytes_add_text(bytes, entry->skip.hook);
        bytes_add_unsigned(bytes, entry->skip.call);
        break;
    case ENTRY_FILES: break;
    }
    take_in(log);
}

static void add_names(Bytes *bytes, const char *const *names, int count) {
    bytes_add_unsigned(bytes, (uint64_t)count);
    for (int i = 0; i < count; i++)
        bytes_add_text(bytes, names[i]);
}

static const StoredFile *find_stored(const InputLog *log, const Source *source) {
    for (int i = 0; i < log->stored.count; i++) {
        const StoredFile *file = &log->stored.items[i];
        if (file->hash == source->hash && file->size == source->size &&
            memcmp(log->bytes.data + file->offset, source->bytes, source->size) == 0)
            return file;
    }
    return NULL;
}

static void add_file(InputLog *log, const Source *source) {
    const StoredFile *stored = find_stored(log, source);
    bytes_add_text(&log->bytes, source->path);
    bytes_add_unsigned(&log->bytes, stored ? FILE_STORED : FILE_FOLLOWS);
    bytes_add_unsigned(&log->bytes, source->size);
    if (stored) {
        bytes_add_unsigned(&log->bytes, stored->offset);
    } else {
        if (!log->is_streamed)
            list_push(&log->stored, (StoredFile){source->hash, log->bytes.size, source->size});
        bytes_add(&log->bytes, source->bytes, source->size);
    }
}

static bool is_new(const Sources *old, const Source *source) {
    const Source *before = sources_find(old, source->path);
    return !before || before->hash != source->hash || before->size != source->size;
}

void input_log_add_files(InputLog *log, const Sources *old, const Sources *sources,
                         const Controls *controls) {
    ControlNames names = control_names(controls);
    input_log_add_named_files(log, old, sources, &names);
}

void input_log_add_named_files(InputLog *log, const Sources *old, const Sources *sources,
                               const ControlNames *controls) {
    bytes_add_unsigned(&log->bytes, TAG_FILES);
    add_names(&log->bytes, controls->actions, controls->action_count);
    add_names(&log->bytes, controls->axes, controls->axis_count);
    uint64_t count = 0;
    for (int i = 0; i < old->count; i++)
        count += !sources_find(sources, old->items[i]->path);
    for (int i = 0; i < sources->count; i++)
        count += is_new(old, sources->items[i]);
    bytes_add_unsigned(&log->bytes, count);
    for (int i = 0; i < old->count; i++) {
        if (!sources_find(sources, old->items[i]->path)) {
            bytes_add_text(&log->bytes, old->items[i]->path);
            bytes_add_unsigned(&log->bytes, FILE_DELETED);
        }
    }
    for (int i = 0; i < sources->count; i++)
        if (is_new(old, sources->items[i]))
            add_file(log, sources->items[i]);
    log->end.offset = log->forgotten + log->bytes.size;
}

static void index_files(InputLog *log, const LogEntry *entry) {
    ByteReader reader = changes_of(log, entry);
    for (uint64_t left = bytes_read_unsigned(&reader, MOST_CHANGES); left; left--) {
        FileChange change = read_change(&reader);
        if (change.form != FILE_FOLLOWS)
            continue;
        Hash hash = hash_bytes(0, log->bytes.data + change.offset, change.size);
        list_push(&log->stored, (StoredFile){hash, change.offset, change.size});
    }
}

bool input_log_add_encoded(InputLog *log, const void *bytes, size_t size) {
    LogCursor before = log->end;
    bytes_add(&log->bytes, bytes, size);
    while (log->end.offset < log->bytes.size) {
        bool first = log->end.offset == 0, started = log->end.started;
        LogEntry entry;
        bool sound = input_log_read(log, &log->end, &entry) &&
                     (first ? entry.kind == ENTRY_FILES : started != (entry.kind == ENTRY_START));
        if (!sound) {
            input_log_cut(log, &before);
            return false;
        }
        if (entry.kind == ENTRY_FILES)
            index_files(log, &entry);
    }
    return true;
}

void input_log_forget(InputLog *log, size_t offset) {
    size_t size = log->end.offset - offset;
    uint8_t *kept = memcpy(memory_alloc(size + 1), input_log_bytes_at(log, offset), size);
    free(log->bytes.data);
    log->bytes = (Bytes){kept, size, .capacity = size + 1};
    log->forgotten = offset;
}

void input_log_cut(InputLog *log, const LogCursor *cursor) {
    log->end = *cursor;
    log->bytes.size = cursor->offset;
    while (log->stored.count && log->stored.items[log->stored.count - 1].offset > cursor->offset)
        log->stored.count--;
}

void input_log_add_play(InputLog *log, const Controls *controls, const InputLog *from,
                        const LogCursor *cursor, int64_t last_tick) {
    ControlNames old_names = {0}, names = control_names(controls);
    LogEntry entry;
    for (LogCursor at = {0}; input_log_read(from, &at, &entry) && at.tick <= last_tick;) {
        if (entry.kind == ENTRY_FILES)
            old_names = entry.files.controls;
        if (at.offset <= cursor->offset || entry.kind == ENTRY_FILES || entry.kind == ENTRY_START)
            continue;
        if (entry.kind == ENTRY_INPUT)
            tick_input_translate(&entry.input, &old_names, &names);
        input_log_add(log, &entry);
    }
}

InputLog input_log_copy(const InputLog *log) {
    InputLog copy = {.end = log->end};
    bytes_add(&copy.bytes, log->bytes.data, log->bytes.size);
    for (int i = 0; i < log->stored.count; i++)
        list_push(&copy.stored, log->stored.items[i]);
    return copy;
}

void input_log_free(InputLog *log) {
    free(log->bytes.data);
    free(log->stored.items);
    *log = (InputLog){0};
}
