/* The one thing of Assimp's that is needed outside the readers of models. */
#pragma once
#include "platform/library.h"

/* Loads the library into this process. NULL if it is not installed. */
Library *assimp_open(void);
