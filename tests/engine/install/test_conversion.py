import gguf
import numpy as np
import pytest
from support.hub import make_weights

from kreo.engine.install.conversion import convert
from kreo.engine.install.gguf_file import check_gguf


def convert_made_up(folder, **options):
    files, tensors = make_weights(**options)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    convert(folder, folder / "out.gguf", "Tiny")
    check_gguf(folder / "out.gguf")
    return gguf.GGUFReader(folder / "out.gguf"), tensors


def test_the_weights_survive_with_each_heads_halves_interleaved(tmp_path):
    reader, given = convert_made_up(tmp_path)
    written = {t.name: gguf.dequantize(t.data, t.tensor_type) for t in reader.tensors}
    rows = [head * 8 + row for head in range(4) for row in (0, 4, 1, 5, 2, 6, 3, 7)]
    expected = {
        "token_embd.weight": given["model.embed_tokens.weight"],
        "output_norm.weight": given["model.norm.weight"],
        "blk.0.attn_q.weight": given["model.layers.0.self_attn.q_proj.weight"][rows],
        "blk.0.attn_k.weight": given["model.layers.0.self_attn.k_proj.weight"][rows[:16]],
    }
    assert written.keys() == expected.keys()
    for name, values in expected.items():
        np.testing.assert_allclose(written[name], values, atol=0.04)
    np.testing.assert_array_equal(written["output_norm.weight"], expected["output_norm.weight"])


def test_the_tokenizer_is_carried_over(tmp_path):
    fields = convert_made_up(tmp_path)[0].fields
    assert fields["tokenizer.ggml.tokens"].contents() == ["<end>", "a", "é"]
    assert fields["tokenizer.ggml.token_type"].contents() == [3, 1, 1]
    assert fields["tokenizer.ggml.merges"].contents() == ["a é", "a a"]
    assert fields["tokenizer.chat_template"].contents() == "{{ messages }}"


def test_another_number_format_is_refused(tmp_path):
    with pytest.raises(ValueError, match="only BF16"):
        convert_made_up(tmp_path, dtype="F16")
