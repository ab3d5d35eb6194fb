/* A program that does nothing but start MPI, which the preloaded library provides. */
__attribute__((weak)) int MPI_Init(void);

int main(void) { return MPI_Init ? MPI_Init() : 1; }
