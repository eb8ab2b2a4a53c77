/* What an exported game has in place of the designer's tools: it sees that play is recorded, and
   saves a report when the player asks for one or a script fails. */
#pragma once
#include "view/view.h"

typedef struct Reporter Reporter;

/* Recordings and reports go in the first of the two folders that can be written; the second may be
   NULL. `record_path`, or NULL, is where the player wants the recording. */
Reporter *reporter_create(const char *folder, const char *other_folder, const char *record_path);

/* Call it once the recording is closed: it saves a report that is waiting. */
void reporter_destroy(Reporter *reporter);

/* Where play is to be recorded. NULL, which has been said, if nothing can be written. */
const char *reporter_record_path(const Reporter *reporter);

/* Shows its box and its lines in this window; NULL when that closes. */
void reporter_use_view(Reporter *reporter, View *view);

/* Once a frame, after the ticks. `is_halted` tells that the frame's problem has stopped play. */
void reporter_attend(Reporter *reporter, const ViewFrame *frame, bool is_halted);

/* Whether the player is typing a note. `reporter` may be NULL. */
bool reporter_is_asking(const Reporter *reporter);
