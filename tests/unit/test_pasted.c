/* The dtype that a printed array states, which no output shows but diagnose relies on. */
#include "support.h"

#include "formats/formats.h"

static const struct {
    const char *text;
    Dtype dtype;
} cases[] = {
    {"y: tensor([1., 2.], device='cuda:0', dtype=torch.bfloat16)", DTYPE_BF16},
    {"tensor([1., 2.], device='cuda:0',\n       dtype=torch.float16)", DTYPE_FP16},
    {"torch.Size([2]) torch.float16\ntensor([1., 2.])", DTYPE_FP16},
    {"(2,) float16 [1. 2.]", DTYPE_FP16},
    {"float32\n[1. 2.]", DTYPE_FP32},
    {"[array([1., 2.], dtype=float32)]", DTYPE_FP32},
    {"[np.float16(1.0), np.float16(2.0)]", DTYPE_FP16},
    {"tf.Tensor([1 2], shape=(2,), dtype=bfloat16)", DTYPE_BF16},
    {"Tensor(shape=[2], dtype=float16, place=Place(cpu),\n [1., 2.])", DTYPE_FP16},
    {"from torch.float32: tensor([1., 2.], dtype=torch.bfloat16) to torch.float16", DTYPE_BF16},
    {" 1\n 2\n[ CUDAHalfType{2} ]", DTYPE_FP16},
    {" 1\n 2\n[ CPUBFloat16Type{2} ]", DTYPE_BF16},
    {"1×2 Matrix{Float32}:\n 1.0  2.0", DTYPE_FP32},
    {"Float16[1.0 2.0]", DTYPE_FP16},
    {"x =\n\n  1×2 single row vector\n\n   1   2", DTYPE_FP32},
    {"before bfloat16: tensor([1., 2.])", DTYPE_FP64},
    {">>> x.to(torch.float16).double()\ntensor([1., 2.])", DTYPE_FP64},
};

TEST(a_stated_dtype_reaches_the_array_and_a_label_does_not)
{
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer text = {0};
        buffer_add(&text, cases[i].text);
        Source source;
        Array array = {0};
        Error error = {0};
        if (!source_open_bytes(&source, "x", &text, &error) ||
            !formats_read(&source, &(ReadOptions){0}, &array, &error))
            fail_msg("%s: %s", cases[i].text, error.message);
        if (array.dtype != cases[i].dtype || array.count != 2)
            fail_msg("%s: %zu values in %s", cases[i].text, array.count, dtypes[array.dtype].name);
        array_free(&array);
        source_close(&source);
        buffer_free(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stated_dtype_reaches_the_array_and_a_label_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
