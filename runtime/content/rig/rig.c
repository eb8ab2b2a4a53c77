#include "content/rig/rig.h"

static const Socket *find_socket(const Socket *sockets, int count, Name name) {
    for (int i = 0; i < count; i++)
        if (sockets[i].name == name)
            return &sockets[i];
    return NULL;
}

const Clip *rig_clip(const Rig *rig, Name name) {
    for (int i = 0; i < rig->clip_count; i++)
        if (rig->clips[i].name == name)
            return &rig->clips[i];
    return NULL;
}

const Socket *rig_socket(const Rig *rig, Name name) {
    return find_socket(rig->sockets, rig->socket_count, name);
}

const Socket *prop_socket(const Prop *prop, Name name) {
    return find_socket(prop->sockets, prop->socket_count, name);
}
