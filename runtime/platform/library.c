#include "platform/library.h"
#include <dlfcn.h>

Library *library_open(const char *file_name) {
    return dlopen(file_name, RTLD_NOW | RTLD_NODELETE);
}

void *library_find(Library *library, const char *symbol) {
    return dlsym(library, symbol);
}

const char *library_error(void) {
    return dlerror();
}
