using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;
using Kith.Interop;

namespace Kith
{
    /// <summary>Where the files of a pack or a mod come from. Nothing is read until it is used.</summary>
    public sealed class Pack
    {
        private Pack(JsonObject json) => Json = json;

        internal JsonObject Json { get; }

        /// <summary>A pack that Kith has built in, such as <c>elves</c>.</summary>
        public static Pack Builtin(string name) => new(new JsonObject().Add("builtin", name));

        /// <summary>A folder. A relative path starts at the working directory.</summary>
        public static Pack Folder(string path) => new(new JsonObject().Add("folder", path));

        /// <summary>Files in memory, each under its path within the pack, such as <c>lang/de.ftl</c>.</summary>
        public static Pack FromFiles(string name, IEnumerable<KeyValuePair<string, string>> files)
        {
            var json = new JsonObject();
            foreach ((string path, string text) in files ?? throw new ArgumentNullException(nameof(files)))
            {
                json.Add(path, text);
            }
            return new Pack(new JsonObject().Add("name", name).Add("files", json));
        }

        /// <summary>Files as they were saved, such as those of an archive. They are decoded as a folder's would be.</summary>
        public static Pack FromFiles(string name, IEnumerable<KeyValuePair<string, byte[]>> files)
        {
            var json = new JsonObject();
            foreach ((string path, byte[] bytes) in files ?? throw new ArgumentNullException(nameof(files)))
            {
                try
                {
                    // Text is the smaller form, and arrives as the same bytes.
                    json.Add(path, NativeText.Utf8.GetString(bytes));
                }
                catch (DecoderFallbackException)
                {
                    json.AddList(path, bytes, number => number.ToString(CultureInfo.InvariantCulture));
                }
            }
            return new Pack(new JsonObject().Add("name", name).Add("files", json));
        }

        /// <summary>Lists the mods in a folder, broken ones too.</summary>
        public static IReadOnlyList<FoundMod> FindIn(string folder) =>
            Society.AskAny(JsonObject.Request("find_mods").Add("folder", folder))["mods"].List(item => new FoundMod(item));

        /// <summary>Reads <c>pack.ron</c>, and loads nothing.</summary>
        public PackManifest ReadManifest() => new(Society.AskAny(JsonObject.Request("manifest").Add("pack", Json)));

        /// <summary>Reads the rule files and translations, by their paths within the pack.</summary>
        public IReadOnlyDictionary<string, string> ReadFiles() =>
            Society.AskAny(JsonObject.Request("pack_files").Add("pack", Json))["files"].Map(file => file.Text);
    }
}
