/* Detour, given the polygons, portals and links of one of our meshes. */
#pragma once

typedef struct {
    int count;
    double corners[8][3];
} PeerPolygon;

/* Part of a polygon's side, which runs from corner `side` to the next. */
typedef struct {
    int from, to, side;
    double start, end; /* shares of the side */
} PeerPortal;

typedef struct {
    const PeerPolygon *polygons;
    const PeerPortal *portals;
    const double (*links)[2][3];
    int polygon_count, portal_count, link_count;
} PeerMesh;

typedef struct DetourPeer DetourPeer;

/* NULL if Detour cannot hold it. */
DetourPeer *detour_create(PeerMesh mesh);
void detour_destroy(DetourPeer *peer);

/* The length of the path, or -1 if it does not get there. */
double detour_path(DetourPeer *peer, const double from[3], const double to[3]);
