// For half and for bfloat16. These exist on the host too.
PROBE(NAME(__float2, )(f0)) PROBE(NAME(__double2, )(d0)) PROBE(NAME(__, 2float)(a))
MODES(NAME(__float2, ), f0)
PROBE(NAME(__, 2int_rz)(a)) PROBE(NAME(__, 2ushort_rz)(a)) PROBE(NAME(__, 2ll_rz)(a))
PROBE(Real(s0 >> u1 % 64)) PROBE(int(a)) PROBE((unsigned char)a) PROBE(bool(a))
PROBE(a + b) PROBE(a - b) PROBE(a * b) PROBE(a / b) PROBE(-a) PROBE(__habs(a))
PROBE(__hadd_rn(a, b)) PROBE(__hsub_rn(a, b)) PROBE(__hmul_rn(a, b))
PROBE(__hadd_sat(a, b)) PROBE(__hmul_sat(a, b))
PROBE(__hmax(a, b)) PROBE(__hmin(a, b)) PROBE(__hmax_nan(a, b))
PROBE(a == b) PROBE(a != b) PROBE(a < b) PROBE(__hne(a, b)) PROBE(__hgeu(a, b)) PROBE(__hisinf(a))
PROBE(p + q) PROBE(p - q) PROBE(p * q) PROBE(p / q) PROBE(__hmin2(p, q)) PROBE(__hmul2_rn(p, q))
PROBE(p != q) PROBE(p <= q) PROBE(__hgt2(p, q)) PROBE(__hltu2_mask(p, q)) PROBE(__hisnan2(p))
PROBE(NAME(__highs2, 2)(p, q)) PROBE(NAME(__floats2, 2_rn)(f0, f1)) PROBE(stepped(a, b))
PROBE(Fp8(a).__x) PROBE(Fp8(f0).__x) PROBE(Fp8(d0 == d0 ? d0 : 0).__x) PROBE(Fp8(i0 >> u1 % 32).__x)
PROBE(__nv_cvt_float_to_fp8(f0, __NV_NOSAT, fp8)) PROBE(Fp8x4(p, q).__x)
PROBE(float(from_bits<Fp8>(u0))) PROBE(int(from_bits<Fp8>(u0))) PROBE(float4(from_bits<Fp8x4>(u0)).z)

#ifdef DEVICE_TOO
PROBE(__hfma(a, b, c)) PROBE(__hfma_sat(a, b, c)) PROBE(__hfma_relu(a, b, c))
PROBE(__hfma2(p, q, Pair(c, a))) PROBE(__hcmadd(p, q, Pair(c, a)))
MODES(NAME(__, 2int), a) MODES(NAME(__, 2ushort), a) MODES(NAME(__, 2ull), a)
PROBE(htrunc(a)) PROBE(hceil(a)) PROBE(h2floor(p)) PROBE(hrint(a))
MODES(NAME(__int2, ), i0 >> u1 % 32) MODES(NAME(__ull2, ), l0 >> u1 % 64)
#endif
