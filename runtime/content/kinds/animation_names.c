/* Montages and weapons name clips and sockets without saying whose: any skeleton's will do. */
#include "content/kinds/readers.h"

void rig_offer_sockets(const Rig *rig, Suggestion *suggestion) {
    content_offer_names(rig->sockets, rig->socket_count, sizeof *rig->sockets, suggestion);
}

void rig_offer_clips(const Rig *rig, Suggestion *suggestion) {
    content_offer_names(rig->clips, rig->clip_count, sizeof *rig->clips, suggestion);
}

bool rigs_have_socket(const Content *content, Name socket) {
    for (int i = 0; i < content->every_rig.count; i++)
        if (rig_socket(content->every_rig.items[i], socket))
            return true;
    return false;
}

static void report_missing(const Node *node, const char *noun, Name name,
                           void (*offer)(const Rig *, Suggestion *)) {
    const Content *content = node->loader->content;
    if (node->loader->lacks_a_rig) {
        node_fail_quietly(node);
        return;
    }
    Suggestion suggestion = {.wanted = name};
    for (int i = 0; i < content->every_rig.count && !node_is_muted(node); i++)
        offer(content->every_rig.items[i], &suggestion);
    node_fail(node, "no %s \"%s\" in any skeleton%s", noun, name, suggestion_text(&suggestion));
}

void rigs_read_clip_name(const Node *node, void *name) {
    field_read(node, &(ContentField){.type = FIELD_NAME}, name);
    Name clip = *(Name *)name;
    /* A clip's file names its skeleton, and answers for that itself. */
    if (!clip || loader_document(node->loader, &clip_kind, clip))
        return;
    const Content *content = node->loader->content;
    for (int i = 0; i < content->every_rig.count; i++)
        if (rig_clip(content->every_rig.items[i], clip))
            return;
    report_missing(node, "clip", clip, rig_offer_clips);
}

void rigs_read_socket_name(const Node *node, void *name) {
    if (field_read(node, &(ContentField){.type = FIELD_NAME, .required = true}, name) &&
        !rigs_have_socket(node->loader->content, *(Name *)name) &&
        loader_is_sound(node->loader, &skeleton_kind, NULL))
        report_missing(node, "socket", *(Name *)name, rig_offer_sockets);
}
