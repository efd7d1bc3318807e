// The units that hold bit-fields cover no other member.
struct Flags { unsigned low : 3; int sign : 2; char next; };
__global__ void k(Flags *f) { f->low = f->sign; }
