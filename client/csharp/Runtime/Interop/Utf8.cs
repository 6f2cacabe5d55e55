using System;
using System.Collections.Generic;
using System.Text;

namespace Phalanx.Interop
{
    /// <summary>Decodes the library's text. The same short text again makes no garbage.</summary>
    internal static unsafe class Utf8
    {
        private const int MostRememberedTexts = 4096;
        private const int MostRememberedBytes = 1024;

        private static readonly Dictionary<int, string> Remembered = new();

        public static string Read(byte* text)
        {
            var hash = new HashCode();
            int length = 0;
            for (; text != null && text[length] != 0; length++)
            {
                hash.Add(text[length]);
            }
            var bytes = new ReadOnlySpan<byte>(text, length);
            if (length == 0 || length > MostRememberedBytes)
            {
                return length == 0 ? "" : Encoding.UTF8.GetString(bytes);
            }
            Span<char> letters = stackalloc char[length];
            return Recall(hash.ToHashCode(), letters[..Encoding.UTF8.GetChars(bytes, letters)]);
        }

        private static string Recall(int hash, ReadOnlySpan<char> letters)
        {
            lock (Remembered)
            {
                if (Remembered.TryGetValue(hash, out string? known) && letters.SequenceEqual(known))
                {
                    return known;
                }
                if (Remembered.Count == MostRememberedTexts)
                {
                    Remembered.Clear();
                }
                return Remembered[hash] = letters.ToString();
            }
        }
    }
}
