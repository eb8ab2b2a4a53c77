/* Breadth first. A node's label is the sum, over the edges that reach it from the depth above, of
   the hash of their source's label and their name; so it is final before any node of its own depth
   is visited. The result sums each label with its node's contents, and each other edge. */
#include "base/graph_hash.h"
#include <assert.h>
#include <stdlib.h>

static GraphNode *node_at(GraphHash *graph, int node) {
    assert(node >= 1 && node <= graph->nodes.count);
    return &graph->nodes.items[node - 1];
}

static Hash joined(Hash first, Hash second) {
    Hash both[] = {first, second};
    return hash_bytes(0, both, sizeof both);
}

int graph_hash_add_node(GraphHash *graph) {
    list_push(&graph->nodes, (GraphNode){0});
    return graph->nodes.count;
}

void graph_hash_add_contents(GraphHash *graph, int node, Hash part) {
    node_at(graph, node)->contents += part;
}

void graph_hash_add_edge(GraphHash *graph, int node, Hash name, int target) {
    list_push(&graph->edges, (GraphEdge){name, target, node_at(graph, node)->first_edge});
    node_at(graph, node)->first_edge = graph->edges.count;
}

static void visit(GraphHash *graph, int node) {
    graph->node = node;
    if (!node)
        return;
    const GraphNode *visited = node_at(graph, node);
    graph->sum += joined(visited->label, visited->contents);
    graph->edge = visited->first_edge;
}

static void follow_edge(GraphHash *graph) {
    const GraphEdge *edge = &graph->edges.items[graph->edge - 1];
    GraphNode *source = node_at(graph, graph->node), *target = node_at(graph, edge->target);
    if (!target->depth) {
        target->depth = source->depth + 1;
        node_at(graph, graph->last_in_line)->next_in_line = edge->target;
        graph->last_in_line = edge->target;
    }
    Hash way = joined(source->label, edge->name);
    if (target->depth > source->depth)
        target->label += way;
    else
        graph->sum += joined(way, target->label);
    graph->edge = edge->next;
}

bool graph_hash_advance(GraphHash *graph, int64_t steps) {
    if (!graph->last_in_line) {
        graph->last_in_line = node_at(graph, 1)->depth = 1;
        visit(graph, 1);
    }
    for (; graph->node && steps > 0; steps--) {
        if (graph->edge)
            follow_edge(graph);
        else
            visit(graph, node_at(graph, graph->node)->next_in_line);
    }
    return !graph->node;
}

void graph_hash_free(GraphHash *graph) {
    free(graph->nodes.items);
    free(graph->edges.items);
    *graph = (GraphHash){0};
}
