WHERE int triple(int x) { return 3 * x; }
