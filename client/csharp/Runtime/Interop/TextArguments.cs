using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Phalanx.Interop
{
    /// <summary>The UTF-8 forms of one call's texts, outside the managed heap.</summary>
    internal unsafe struct TextArguments : IDisposable
    {
        // Each block starts with the address of the one before.
        private IntPtr lastBlock;

        public byte* Add(string? text)
        {
            if (text == null)
            {
                return null;
            }
            if (text.Contains('\0'))
            {
                throw new ArgumentException("A text for Phalanx may not contain U+0000.");
            }
            int length = Encoding.UTF8.GetByteCount(text);
            var bytes = (byte*)Allocate(checked(length + 1));
            Encoding.UTF8.GetBytes(text, new Span<byte>(bytes, length));
            bytes[length] = 0;
            return bytes;
        }

        public byte** Add(IList<string> texts, out uint count)
        {
            count = (uint)texts.Count;
            var list = (byte**)Allocate(checked((int)count * sizeof(byte*)));
            for (int i = 0; i < count; i++)
            {
                list[i] = Add(texts[i]);
            }
            return list;
        }

        public void Dispose()
        {
            while (lastBlock != IntPtr.Zero)
            {
                IntPtr block = lastBlock;
                lastBlock = *(IntPtr*)block;
                Marshal.FreeHGlobal(block);
            }
        }

        private void* Allocate(int bytes)
        {
            var block = (IntPtr*)Marshal.AllocHGlobal(checked(sizeof(IntPtr) + bytes));
            *block = lastBlock;
            lastBlock = (IntPtr)block;
            return block + 1;
        }
    }
}
