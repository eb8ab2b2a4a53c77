/* The hash of a graph whose edges have names, as seen from its first node. It does not depend on
   the order in which nodes and edges were added, and nothing is sorted, so the work can be done a
   little at a time. It tells one node that is reached in two ways from two nodes that are alike. */
#pragma once
#include "base/hash.h"
#include "base/memory.h"
#include <stdbool.h>

typedef struct {
    Hash contents, label;
    int first_edge, depth, next_in_line;
} GraphNode;

typedef struct {
    Hash name;
    int target, next;
} GraphEdge;

/* All zero is empty. Nodes and edges are numbered from 1. */
typedef struct {
    LIST(GraphNode) nodes;
    LIST(GraphEdge) edges;
    int node, edge, last_in_line; /* where graph_hash_advance has got to */
    Hash sum;
} GraphHash;

int graph_hash_add_node(GraphHash *graph);

/* The parts of a node's contents may come in any order. */
void graph_hash_add_contents(GraphHash *graph, int node, Hash part);

/* A node's edges should differ in their names. */
void graph_hash_add_edge(GraphHash *graph, int node, Hash name, int target);

/* Once the graph is whole. Goes through up to `steps` nodes and edges; true when `sum` is ready. */
bool graph_hash_advance(GraphHash *graph, int64_t steps);

void graph_hash_free(GraphHash *graph);
