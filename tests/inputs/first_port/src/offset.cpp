int offset() { return 1000; }
