/* What a server and its clients say to each other, and the only code that reads their bytes.

   A client sends inputs; the server sends its input log from the last level load, as one stream of
   bytes. Each UPDATE repeats the end of that stream and each INPUT repeats what has not been
   acknowledged, so a lost packet rarely costs a round trip. Every other kind is sent reliably. */
#pragma once
#include "base/sources/sources.h"
#include "sim/data/command.h"
#include "timeline/log/input_codec.h"

enum {
    PROTOCOL_VERSION = 2,

    LARGEST_CLIENT_PACKET = 4096,
    LARGEST_SERVER_PACKET = 8 << 20, /* only a listing, or a list of files, comes near it */
    LARGEST_LOG = 1 << 30,
    LARGEST_TAIL = 1000,
    LONGEST_NOTICE = 4608,
    MOST_ARRIVALS_AT_ONCE = 4096,

    SILENCE_SECONDS = 10, /* after which the server drops a client, or a client stops connecting */
    /* Longer, since a runaway hook's time is processor time, and the server's machine may be busy.
     */
    SERVER_SILENCE_SECONDS = 20,
    MOST_PREDICTED = 60, /* ticks past the last confirmed one */
    MOST_UNCONFIRMED_PRESSES = 64,
    /* Besides the presses, an INPUT has the newest frames: these many, or more that are new. */
    REPEATED_FRAMES = 6,
    MOST_NEW_FRAMES = 16,
    MOST_SENT_FRAMES = MOST_UNCONFIRMED_PRESSES + MOST_NEW_FRAMES,
};

/* A gap this long between a peer's own updates is not counted as the other side's silence. */
#define OWN_STALL_SECONDS 1.0

typedef enum {
    /* From a client. */
    PACKET_HELLO,
    PACKET_INPUT,
    PACKET_DESYNC,
    PACKET_VERDICT, /* what differs from the LISTING */
    PACKET_COMMAND,
    /* From the server. */
    PACKET_WELCOME,
    PACKET_FILES, /* a refusal: these are the server's files, and yours differ */
    PACKET_LOG,
    PACKET_UPDATE,
    PACKET_LISTING, /* the answer to a DESYNC */
    PACKET_NOTICE,
    PACKET_REFUSAL,
    PACKET_END, /* the game is over, and the whole log has been sent */
} PacketKind;

typedef struct {
    int64_t tick;
    InputFrame frame;
} TimedFrame;

typedef struct {
    uint32_t serial; /* from 1 */
    size_t received; /* of the log, with no gap */
    bool lacking;    /* there is more, which UPDATEs will not bring */
    bool ready;      /* it has caught up, and wants an actor */
    int frame_count;
    TimedFrame frames[MOST_SENT_FRAMES]; /* by rising tick */
} InputPacket;

typedef struct {
    size_t offset, size;
    const uint8_t *data;
    bool ends_entry;
} LogPiece;

typedef struct {
    int64_t tick; /* 0 for none */
    Hash hash;
} TickHash;

typedef struct {
    uint32_t serial;
    LogPiece tail;        /* reaches the end of the log */
    TickHash last;        /* that end's tick, and its quick hash */
    TickHash deep;        /* the tick is 0 for none, and the hash 0 for one that has only begun */
    int64_t newest_frame; /* the tick of the last one that has come from this client */
    /* Its newest INPUT, or 0; when that came, in ticks; and how many seconds ago. */
    uint32_t echo;
    double echo_clock, echo_age;
} UpdatePacket;

/* Text and data are borrowed. */
typedef struct {
    PacketKind kind;
    union {
        struct {
            Hash files;
            const char *name; /* or NULL */
        } hello;
        InputPacket input;
        int64_t desync_tick;
        Command command; /* its player is not sent */
        struct {
            int player;
            /* Where the stream begins: at 0, or past the first files if the client has those. */
            size_t offset;
        } welcome;
        ByteReader files; /* a manifest */
        struct {
            size_t log_size; /* how much of the stream the server had played */
            int64_t first_event_tick;
            ByteReader state; /* see timeline/game/state_listing.h */
        } listing;
        LogPiece log;
        UpdatePacket update;
        const char *text; /* of a notice, refusal or verdict; no controls but tab and newline */
    };
} Packet;

/* Overwrites `bytes`. Text is cut to LONGEST_NOTICE, and its control characters are replaced. */
void packet_write(Bytes *bytes, const Packet *packet);

/* Safe on any data. False unless it is exactly one packet, within every limit. */
bool packet_read(const uint8_t *data, size_t size, Packet *packet);

static inline bool packet_is_reliable(PacketKind kind) {
    return kind != PACKET_INPUT && kind != PACKET_UPDATE;
}

/* A manifest names each of a game's files, with its hash. */
void manifest_write(Bytes *bytes, const Sources *sources);

/* The next file of a manifest. False at the end, or if the reader has failed. */
bool manifest_read(ByteReader *reader, const char **path, Hash *hash);

/* Of the whole manifest. */
Hash manifest_hash(const Sources *sources);
