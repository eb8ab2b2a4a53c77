/* It is all one tile, in whole centimetres, with Y up. Our sides may meet several others, as only
   those of Detour's tiles do, so its links are written here and not by its builder. */
extern "C" {
#include "bench/detour_peer.h"
}
#include <math.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <stdlib.h>
#include <vector>

enum { HALF = 32000, CORNERS = DT_VERTS_PER_POLYGON, LONGEST = 1024 };

struct DetourPeer {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
};

static void add_portal(dtNavMesh &mesh, PeerPortal portal) {
    dtMeshTile *tile = const_cast<dtMeshTile *>(const_cast<const dtNavMesh &>(mesh).getTile(0));
    dtPoly &polygon = tile->polys[portal.from];
    unsigned index = tile->linksFreeList;
    if (index == DT_NULL_LINK)
        abort();
    dtLink &link = tile->links[index];
    tile->linksFreeList = link.next;
    link.ref = mesh.getPolyRefBase(tile) | (dtPolyRef)portal.to;
    link.edge = (unsigned char)((2 * polygon.vertCount - 2 - portal.side) % polygon.vertCount);
    link.side = 0;
    link.bmin = (unsigned char)lround(255 * (1 - portal.end));
    link.bmax = (unsigned char)lround(255 * (1 - portal.start));
    link.next = polygon.firstLink;
    polygon.firstLink = index;
}

static bool build(PeerMesh mesh, unsigned char **data, int *size) {
    std::vector<unsigned short> corners, polygons;
    for (int i = 0; i < mesh.polygon_count; i++) {
        const PeerPolygon &polygon = mesh.polygons[i];
        if (polygon.count > CORNERS)
            return false;
        for (int j = 0; j < 2 * CORNERS; j++) {
            polygons.push_back(j < polygon.count ? (unsigned short)(corners.size() / 3) : 0xffff);
            for (int axis : {0, 2, 1})
                if (j < polygon.count)
                    corners.push_back((unsigned short)lround(
                        HALF + polygon.corners[polygon.count - 1 - j][axis]));
        }
    }
    std::vector<float> ends;
    for (int i = 0; i < 2 * mesh.link_count; i++)
        for (int axis : {0, 2, 1})
            ends.push_back((float)mesh.links[i / 2][i % 2][axis]);
    size_t most = (size_t)mesh.polygon_count + (size_t)mesh.link_count;
    std::vector<unsigned short> flags(most, 1);
    std::vector<unsigned char> zeros(most, 0);
    std::vector<float> reaches(most, 70);
    dtNavMeshCreateParams params = {};
    params.verts = corners.data();
    params.vertCount = (int)corners.size() / 3;
    params.polys = polygons.data();
    params.polyCount = mesh.polygon_count;
    params.nvp = CORNERS;
    params.polyFlags = params.offMeshConFlags = flags.data();
    params.polyAreas = params.offMeshConAreas = params.offMeshConDir = zeros.data();
    params.offMeshConVerts = ends.data();
    params.offMeshConRad = reaches.data();
    params.offMeshConCount = mesh.link_count;
    for (int axis = 0; axis < 3; axis++) {
        params.bmin[axis] = -HALF;
        params.bmax[axis] = HALF;
    }
    params.walkableClimb = 90;
    params.cs = params.ch = 1;
    params.buildBvTree = true;
    return dtCreateNavMeshData(&params, data, size);
}

DetourPeer *detour_create(PeerMesh mesh) {
    unsigned char *data;
    int size;
    if (!build(mesh, &data, &size))
        return nullptr;
    DetourPeer *peer = new DetourPeer;
    peer->mesh.init(data, size, DT_TILE_FREE_DATA);
    for (int i = 0; i < mesh.portal_count; i++)
        add_portal(peer->mesh, mesh.portals[i]);
    peer->query.init(&peer->mesh, mesh.polygon_count < 2048 ? 2048 : 16384);
    return peer;
}

void detour_destroy(DetourPeer *peer) {
    delete peer;
}

double detour_path(DetourPeer *peer, const double from[3], const double to[3]) {
    const float reach[3] = {70, 90, 70};
    const float start[3] = {(float)from[0], (float)from[2], (float)from[1]};
    const float end[3] = {(float)to[0], (float)to[2], (float)to[1]};
    dtPolyRef first, last, corridor[LONGEST];
    float points[LONGEST][3];
    int count = 0;
    peer->query.findNearestPoly(start, reach, &peer->filter, &first, nullptr);
    peer->query.findNearestPoly(end, reach, &peer->filter, &last, nullptr);
    peer->query.findPath(first, last, start, end, &peer->filter, corridor, &count, LONGEST);
    if (count == 0 || corridor[count - 1] != last)
        return -1;
    peer->query.findStraightPath(start, end, corridor, count, points[0], nullptr, nullptr, &count,
                                 LONGEST);
    double length = 0;
    for (int i = 1; i < count; i++) {
        float x = points[i][0] - points[i - 1][0], y = points[i][1] - points[i - 1][1];
        float z = points[i][2] - points[i - 1][2];
        length += sqrtf(x * x + y * y + z * z);
    }
    return length;
}
