#include "platform/process.h"
#include <errno.h>

const char *process_program_name(void) {
    return program_invocation_name;
}
